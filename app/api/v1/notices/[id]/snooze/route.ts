import { readJson } from "@/app/api/_http/body";
import { route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";
import { success } from "@/lib/tools/results";

export const { GET, POST, PUT, PATCH, DELETE } = route<{ id: string }>({
  POST: async ({ user }, request, { id }) =>
    success(await runtime().notices.snooze(user, id, await readJson(request))),
});
