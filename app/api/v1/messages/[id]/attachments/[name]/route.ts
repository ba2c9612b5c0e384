import { Readable } from "node:stream";
import { route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";

/** These can hold no script. Anything else is only bytes to save, whatever its sender calls it. */
const RASTER = /^image\/(png|jpeg|gif|webp|avif|bmp)$/i;

function fileNameOf(name: string): string {
  const encoded = encodeURIComponent(name).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return `filename="${name.replace(/[^\w .()-]/gu, "_")}"; filename*=UTF-8''${encoded}`;
}

export const { GET, POST, PUT, PATCH, DELETE } = route<{ id: string; name: string }>({
  async GET({ user }, _request, { id, name }) {
    const { type, size, pieces } = await runtime().messageParts.attachment(user, id, name);
    const isImage = RASTER.test(type);
    return new Response(Readable.toWeb(Readable.from(pieces, { objectMode: false })) as ReadableStream, {
      headers: {
        "Content-Type": isImage ? type : "application/octet-stream",
        "Content-Length": String(size),
        "Content-Disposition": `${isImage ? "inline" : "attachment"}; ${fileNameOf(name)}`,
        "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
        "Cross-Origin-Resource-Policy": "same-origin",
        "Cache-Control": "no-store",
      },
    });
  },
});
