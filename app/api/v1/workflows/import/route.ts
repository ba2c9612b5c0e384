import { readBytes } from "@/app/api/_http/body";
import { queryOf, route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";

export const { GET, POST, PUT, PATCH, DELETE } = route({
  async POST(caller, request) {
    const options = { replace: queryOf(request).replace === "true", approved: caller.surface === "page" };
    return runtime().workflows.import(caller, await readBytes(request, 1), options);
  },
});
