import { queryOf, route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";
import { success } from "@/lib/tools/results";

export const { GET, POST, PUT, PATCH, DELETE } = route<{ id: string }>({
  async GET({ user }, request, { id }) {
    const hasDetails = queryOf(request).details !== "false";
    return success({ run: await runtime().runs.get(user, id, { hasDetails }) });
  },
});
