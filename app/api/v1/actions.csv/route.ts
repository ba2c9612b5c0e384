import { Readable } from "node:stream";
import { queryOf, route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";

export const { GET, POST, PUT, PATCH, DELETE } = route({
  async GET({ user }, request) {
    const lines = Readable.from(await runtime().activity.exportCsv(user, queryOf(request)), {
      objectMode: false,
    });
    return new Response(Readable.toWeb(lines) as ReadableStream, {
      headers: {
        "Content-Type": "text/csv; charset=utf-8",
        "Content-Disposition": 'attachment; filename="deskhand-activity.csv"',
        "Cache-Control": "no-store",
      },
    });
  },
});
