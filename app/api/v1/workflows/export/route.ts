import { Readable } from "node:stream";
import { download } from "@/app/api/_http/download";
import { queryOf, route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";

export const { GET, POST, PUT, PATCH, DELETE } = route({
  async GET({ user }, request) {
    const { name, yaml } = await runtime().workflows.export(user, queryOf(request).name ?? "");
    return download(Readable.from([yaml]), "application/yaml", `${name.replace(/[\\/]/g, " ")}.yaml`);
  },
});
