import { route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";
import { success } from "@/lib/tools/results";

export const { GET, POST, PUT, PATCH, DELETE } = route<{ id: string }>({
  GET: async (caller, _request, { id }) => success({ action: await runtime().decisions.get(caller, id) }),
});
