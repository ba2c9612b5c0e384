import { Readable } from "node:stream";

interface StoredFile {
  name: string;
  /** As its name or its sender claims. */
  type: string;
  size: number;
  pieces: AsyncIterable<Uint8Array>;
}

/** These can hold no script. Anything else is only bytes to save, whatever it claims to be. */
const RASTER = /^image\/(png|jpeg|gif|webp|avif|bmp)$/i;
const SANDBOX = "default-src 'none'; style-src 'unsafe-inline'; sandbox";

const TO_SAVE = { type: "application/octet-stream", disposition: "attachment", policy: SANDBOX };
const PREVIEWS: Record<string, typeof TO_SAVE> = {
  // The browser's viewer is apart from our origin, and refuses to work in a sandbox.
  "application/pdf": { type: "application/pdf", disposition: "inline", policy: "frame-ancestors 'self'" },
  // An <img> draws it with scripts off. Opened by itself it is only saved.
  "image/svg+xml": { ...TO_SAVE, type: "image/svg+xml" },
};

export function fileNameOf(name: string): string {
  const encoded = encodeURIComponent(name).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return `filename="${name.replace(/[^\w .()-]/gu, "_")}"; filename*=UTF-8''${encoded}`;
}

/** Bytes that somebody else wrote, sent so that they never run as our page. */
export function sendFile(
  { name, type: claimed, size, pieces }: StoredFile,
  { isPreview = false } = {},
): Response {
  const { type, disposition, policy } = RASTER.test(claimed)
    ? { type: claimed, disposition: "inline", policy: SANDBOX }
    : (isPreview && PREVIEWS[claimed]) || TO_SAVE;
  return new Response(Readable.toWeb(Readable.from(pieces, { objectMode: false })) as ReadableStream, {
    headers: {
      "Content-Type": type,
      "Content-Length": String(size),
      "Content-Disposition": `${disposition}; ${fileNameOf(name)}`,
      "Content-Security-Policy": policy,
      "Cross-Origin-Resource-Policy": "same-origin",
      "Cache-Control": "no-store",
    },
  });
}
