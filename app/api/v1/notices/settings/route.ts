import { readJson } from "@/app/api/_http/body";
import { route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";
import { success } from "@/lib/tools/results";

export const { GET, POST, PUT, PATCH, DELETE } = route({
  GET: async ({ user }) => success(await runtime().noticeSettings.view(user)),
  PUT: async (caller, request) =>
    success(await runtime().noticeSettings.save(caller, await readJson(request))),
});
