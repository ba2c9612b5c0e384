import { queryOf, route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";
import { success } from "@/lib/tools/results";

export const { GET, POST, PUT, PATCH, DELETE } = route<{ id: string }>({
  GET: async ({ user }, request, { id }) =>
    success(await runtime().datasets.chart(user, id, queryOf(request))),
});
