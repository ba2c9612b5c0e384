import { eventStream, queryOf, route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";

export const { GET, POST, PUT, PATCH, DELETE } = route<{ id: string }>({
  async GET({ user }, request, { id }) {
    const stream = await runtime().turns.watch(user, id, queryOf(request).message_id);
    return stream ? eventStream(stream) : new Response(null, { status: 204 });
  },
});
