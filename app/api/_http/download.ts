import { Readable } from "node:stream";
import { fileNameOf } from "./send-file";

/** A file to save, sent as its pieces come. */
export function download(pieces: AsyncIterable<string | Uint8Array>, type: string, name: string): Response {
  return new Response(Readable.toWeb(Readable.from(pieces, { objectMode: false })) as ReadableStream, {
    headers: {
      "Content-Type": type.startsWith("text/") ? `${type}; charset=utf-8` : type,
      "Content-Disposition": `attachment; ${fileNameOf(name)}`,
      "Cache-Control": "no-store",
    },
  });
}
