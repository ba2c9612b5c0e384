import { queryOf, route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";
import { success } from "@/lib/tools/results";

export const { GET, POST, PUT, PATCH, DELETE } = route({
  GET: async ({ user }, request) => success(await runtime().notices.list(user, queryOf(request))),
});
