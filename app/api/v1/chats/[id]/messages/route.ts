import { readJson } from "@/app/api/_http/body";
import { eventStream, route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";

export const { GET, POST, PUT, PATCH, DELETE } = route<{ id: string }>({
  POST: async (caller, request, { id }) =>
    eventStream(await runtime().turns.post(caller, id, await readJson(request))),
});
