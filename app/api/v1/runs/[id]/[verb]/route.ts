import { readJson } from "@/app/api/_http/body";
import { route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";
import { success } from "@/lib/tools/results";

export const { GET, POST, PUT, PATCH, DELETE } = route<{ id: string; verb: string }>({
  POST: async (caller, request, { id, verb }) =>
    success({ run: await runtime().runs.apply(caller, id, verb, await readJson(request)) }),
});
