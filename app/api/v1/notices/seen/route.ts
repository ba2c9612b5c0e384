import { readJson } from "@/app/api/_http/body";
import { route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";
import { success } from "@/lib/tools/results";

export const { GET, POST, PUT, PATCH, DELETE } = route({
  POST: async ({ user }, request) => success(await runtime().notices.markSeen(user, await readJson(request))),
});
