import { readJson } from "@/app/api/_http/body";
import { route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";
import { success } from "@/lib/tools/results";

export const { GET, POST, PUT, PATCH, DELETE } = route<{ id: string; verb: string }>({
  async POST(caller, request, { id, verb }) {
    return success({ action: await runtime().decisions.apply(caller, id, verb, await readJson(request)) });
  },
});
