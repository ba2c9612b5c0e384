import { AppError } from "@/lib/platform/errors";

const MOST_ANSWER_MB = 2;
export const MOST_ANSWER_BYTES: number = MOST_ANSWER_MB * 2 ** 20;
/** Of another program's error text. */
export const MOST_REASON_LENGTH = 600;

export function tooMuch(who: string): AppError {
  return new AppError("LIMIT_EXCEEDED", {
    en: `${who} answered with more than ${MOST_ANSWER_MB} MB and was cut off. Ask it for less.`,
    zh: `${who} 返回的内容超过 ${MOST_ANSWER_MB} MB，已中止。请缩小请求范围。`,
  });
}

/** The same response, whose body fails once it passes the limit. The bytes are counted as unpacked. */
export function bounded(response: Response, who: string): Response {
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      if ((bytes += chunk.length) > MOST_ANSWER_BYTES) throw tooMuch(who);
      next.enqueue(chunk);
    },
  });
  return response.body ? new Response(response.body.pipeThrough(counter), response) : response;
}

/** Stops waiting at once, so that a send can still say that it had not begun. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = () => reject(signal.reason);
    if (signal.aborted) stop();
    signal.addEventListener("abort", stop);
    void work.then(resolve, reject).finally(() => signal.removeEventListener("abort", stop));
  });
}
