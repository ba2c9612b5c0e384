import pRetry from "p-retry";
import { AppError } from "@/lib/platform/errors";
import { explain } from "@/lib/platform/failures";
import type { Tool } from "./define";

/** Aborts the work at the timeout, and stops waiting for it even if it ignores the signal. */
export async function withTimeout<T>(
  tool: Tool,
  ms: number,
  work: (signal: AbortSignal) => Promise<T> | T,
): Promise<T> {
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const timedOut = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => {
      const error = new AppError("TIMEOUT", {
        en: `"${tool.title.en}" took more than ${ms / 1000} seconds and was stopped. Nothing changed; try again or ask for less.`,
        zh: `“${tool.title.zh}”超过 ${ms / 1000} 秒，已中止。未做任何更改，请重试或缩小范围。`,
      });
      controller.abort(error);
      // A send gets one turn of the event loop to say whether it had begun.
      setImmediate(reject, error);
    }, ms);
  });
  try {
    return await Promise.race([work(controller.signal), timedOut]);
  } finally {
    clearTimeout(timer);
  }
}

/** Tries again by the tool's policy, and only after a failure that says it may pass. */
export async function withRetries<T>(
  tool: Tool,
  attempt: () => Promise<T>,
  onRetry?: () => void,
): Promise<T> {
  if (!tool.retry) return attempt();
  return pRetry(attempt, {
    retries: tool.retry.retries,
    factor: tool.retry.backoff === "fixed" ? 1 : 2,
    minTimeout: 100,
    shouldRetry({ error }) {
      if (!explain(error).retryable) return false;
      onRetry?.();
      return true;
    },
  });
}
