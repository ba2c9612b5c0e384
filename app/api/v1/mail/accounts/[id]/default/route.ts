import { route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";
import { success } from "@/lib/tools/results";

export const { GET, POST, PUT, PATCH, DELETE } = route<{ id: string }>({
  POST: async ({ user }, _request, { id }) =>
    success({ account: await runtime().mailAccounts.makeDefault(user, id) }),
});
