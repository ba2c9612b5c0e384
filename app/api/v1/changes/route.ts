import { route } from "@/app/api/_http/route";
import { buildId, runtime } from "@/lib/shared-runtime";
import { success } from "@/lib/tools/results";

export const { GET, POST, PUT, PATCH, DELETE } = route({
  GET: async ({ user }) => success({ version: await runtime().version(user), build: buildId() }),
});
