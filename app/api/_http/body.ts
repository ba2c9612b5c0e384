import { AppError, invalid } from "@/lib/platform/errors";

const MEGABYTE = 1024 * 1024;

/** A cancelled upload is no fault of the server's, and should not be logged as one. */
function cutShort(): never {
  throw invalid(undefined, {
    en: "The connection ended before the whole body arrived. Nothing was stored; send it again.",
    zh: "请求体尚未传完连接就中断了。未保存任何内容，请重新发送。",
  });
}

/** Refuses as soon as the declared or the counted size passes the limit. */
export async function readBytes(request: Request, limitMegabytes: number): Promise<Buffer> {
  const assertFits = (size: number) => {
    if (size <= limitMegabytes * MEGABYTE) return;
    throw new AppError("LIMIT_EXCEEDED", {
      en: `The limit here is ${limitMegabytes} MB, and this is larger. Nothing was stored.`,
      zh: `此处的大小上限为 ${limitMegabytes} MB，已超出。未保存任何内容。`,
    });
  };
  assertFits(Number(request.headers.get("content-length")));
  const chunks: Uint8Array[] = [];
  let size = 0;
  const reader = request.body?.getReader();
  const read = () => reader?.read().catch(cutShort);
  for (let next = await read(); next?.value; next = await read()) {
    assertFits((size += next.value.length));
    chunks.push(next.value);
  }
  return Buffer.concat(chunks, size);
}

/** No body counts as `{}`. */
export async function readJson(request: Request): Promise<unknown> {
  const bytes = await readBytes(request, 1);
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes).trim() || "{}");
  } catch {
    throw invalid(undefined, {
      en: "The body is not valid JSON. Send one JSON object, in UTF-8.",
      zh: "请求体不是有效的 JSON。请以 UTF-8 编码发送一个 JSON 对象。",
    });
  }
}
