import { download } from "@/app/api/_http/download";
import { queryOf, route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";

export const { GET, POST, PUT, PATCH, DELETE } = route<{ id: string }>({
  async GET({ user }, request, { id }) {
    const { pieces, type, name } = await runtime().datasets.file(user, id, queryOf(request));
    return download(pieces, type, name);
  },
});
