import { readJson } from "@/app/api/_http/body";
import { route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";
import { success } from "@/lib/tools/results";

export const { GET, POST, PUT, PATCH, DELETE } = route({
  GET: async ({ user }) => success({ accounts: await runtime().mailAccounts.list(user) }),
  POST: async ({ user }, request) =>
    success({ account: await runtime().mailAccounts.connect(user, await readJson(request)) }),
});
