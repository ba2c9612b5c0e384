import { route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";
import { success } from "@/lib/tools/results";

export const { GET, POST, PUT, PATCH, DELETE } = route({
  POST: async ({ user }) => success(await runtime().noticeSettings.sendTest(user)),
});
