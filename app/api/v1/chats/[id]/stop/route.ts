import { route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";
import { success } from "@/lib/tools/results";

export const { GET, POST, PUT, PATCH, DELETE } = route<{ id: string }>({
  async POST({ user }, _request, { id }) {
    await runtime().turns.stop(user, id);
    return success({ state: "idle" });
  },
});
