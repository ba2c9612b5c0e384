import { AppError, isAppError } from "@/lib/platform/errors";
import { bounded } from "./limits";

/** These come before any byte of a request has left. */
const NOT_CONNECTED =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|ERR_TLS_CERT)|CERT|^UNABLE_TO_VERIFY/;

/** The system's own name for a network failure. The rest of such an error may hold the address, and with it a key. */
export function networkCodeOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const { code } = error as { code?: unknown };
  return networkCodeOf(error.cause) ?? (typeof code === "string" ? code : undefined);
}

export class NoAnswer extends AppError {
  readonly hasLeft: boolean;

  constructor(who: string, thrown: unknown) {
    const code = networkCodeOf(thrown) ?? "no answer";
    const text = {
      en: `${who} could not be reached, or stopped answering (${code}). Try again later, or ask an administrator to check its address.`,
      zh: `无法连接 ${who}，或连接中断（${code}）。请稍后重试，或请管理员检查其地址。`,
    };
    super("EXTERNAL_SERVICE_ERROR", text, { retryable: true });
    this.hasLeft = !NOT_CONNECTED.test(code);
  }
}

/** Turns a failure of the network into words. */
export async function overNetwork<T>(who: string, signal: AbortSignal, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    signal.throwIfAborted();
    throw isAppError(error) ? error : new NoAnswer(who, error);
  }
}

/** One request to an address that an administrator set. It follows no redirect, and any status is an answer. */
export async function request(
  who: string,
  url: URL,
  init: RequestInit & { signal: AbortSignal; headers?: Record<string, string> },
): Promise<Response> {
  const headers = { "User-Agent": "Deskhand", Accept: "application/json, */*;q=0.5", ...init.headers };
  const answered = fetch(url, { ...init, headers, redirect: "manual" });
  return overNetwork(
    who,
    init.signal,
    answered.then((response) => bounded(response, who)),
  );
}

export function isPassing(status: number): boolean {
  return status === 429 || status >= 500;
}
