import { readJson } from "@/app/api/_http/body";
import { route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";
import { success } from "@/lib/tools/results";

export const { GET, POST, PUT, PATCH, DELETE } = route<{ id: string }>({
  PUT: async ({ user }, request, { id }) =>
    success({ account: await runtime().mailAccounts.change(user, id, await readJson(request)) }),
  DELETE: async ({ user }, _request, { id }) => {
    await runtime().mailAccounts.disconnect(user, id);
    return success({ id });
  },
});
