import { queryOf, route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";
import { success } from "@/lib/tools/results";

export const { GET, POST, PUT, PATCH, DELETE } = route({
  GET: async (caller, request) => success(await runtime().searchAll(caller, queryOf(request).q)),
});
