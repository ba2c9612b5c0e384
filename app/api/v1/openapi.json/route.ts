import { route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";

export const { GET, POST, PUT, PATCH, DELETE } = route({
  async GET({ user }, { headers }) {
    const { api, gate } = runtime();
    const document = (await api()).document(user, gate.addressOf(headers));
    return Response.json(document, { headers: { "Cache-Control": "no-store" } });
  },
});
