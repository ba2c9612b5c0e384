import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import { AppError } from "@/lib/platform/errors";
import { quote, type Text } from "@/lib/platform/i18n";
import type { Result } from "@/lib/tools/results";
import type { Terminal } from "../terminal/terminal";
import type { Server } from "./server";

const MOST_RATE_WAITS = 3;
/** About 15 seconds, which outlasts a restart. */
const PATIENCE = { retries: 5, minTimeout: 500 };
/** The request may have arrived before these. */
const BROKEN_OFF = /ECONNRESET|EPIPE|UND_ERR_(SOCKET|HEADERS_TIMEOUT|BODY_TIMEOUT)/;

const IN_DOUBT = {
  en: ' What you asked for may have run: check "deskhand actions" before you repeat it.',
  zh: '你的请求可能已经执行：重试之前请先查看 "deskhand actions"。',
};

export interface Call {
  method?: "GET" | "POST" | "PUT";
  /** Bytes go as they are, and anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal | null;
}

export function query(values: object = {}): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

/** The one way that a request reaches a remote server. */
export class Line {
  /** A request that may change something has arrived, or may have. No failure is safe to repeat after that. */
  private hasWritten = false;

  constructor(
    private readonly server: Server,
    private readonly terminal: Terminal,
    private readonly base = "/api/v1",
  ) {}

  async send(path: string, call: Call = {}): Promise<Response> {
    const { terminal } = this;
    for (let waits = 0; ; waits++) {
      // A read that follows up on a write is worth some patience.
      const response = await pRetry(
        () => this.attempt(path, call),
        this.hasWritten && !call.method ? PATIENCE : { retries: 0 },
      );
      const { status, headers } = response;
      if (status >= 300 && status < 400) throw await this.redirected(response);
      // A request that is over the limit has not run, so it is safe to repeat.
      const seconds = status === 429 && waits < MOST_RATE_WAITS && Number(headers.get("retry-after"));
      if (!seconds || seconds > 60) return response;
      await response.body?.cancel();
      terminal.note(
        terminal.t({
          en: `The server's rate limit is reached. Going on in ${seconds} s.`,
          zh: `已达到服务器的请求频率上限，${seconds} 秒后继续。`,
        }),
      );
      await sleep(seconds * 1000);
    }
  }

  async bytesIn(response: Response): Promise<Buffer> {
    return Buffer.from(await response.arrayBuffer().catch((error: unknown) => this.unreachable(error)));
  }

  async resultIn(response: Response): Promise<Result> {
    const result = (await response.json().catch(() => null)) as Result | null;
    if (result?.ok === true || typeof result?.error?.message === "string") return result;
    const { origin } = this.server;
    throw this.trouble({
      en: `${origin} answered with HTTP ${response.status}, and not as Deskhand does. Check the address and the proxy in front of it.`,
      zh: `${origin} 返回了 HTTP ${response.status}，但不是 Deskhand 的应答。请检查地址及其前面的代理。`,
    });
  }

  private async attempt(path: string, { method, body, headers, signal }: Call): Promise<Response> {
    const { origin, token } = this.server;
    const response = await fetch(`${origin}${this.base}${path}`, {
      method,
      signal,
      redirect: "manual",
      headers: { Authorization: `Bearer ${token}`, "Accept-Language": this.terminal.locale, ...headers },
      body: body instanceof Uint8Array ? (body as BodyInit) : JSON.stringify(body),
    }).catch((error: unknown) => this.unreachable(error, Boolean(method)));
    this.hasWritten ||= Boolean(method);
    return response;
  }

  private unreachable(error: unknown, isWrite = false): never {
    const { origin } = this.server;
    const { code = "", message = "" } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    this.hasWritten ||= isWrite && BROKEN_OFF.test(code);
    throw this.trouble({
      en: `No answer from ${origin} (${code || message}). Check the address, and that the server is running.`,
      zh: `${origin} 没有应答（${code || message}）。请检查地址，并确认服务器正在运行。`,
    });
  }

  private async redirected(response: Response): Promise<AppError> {
    const { origin } = this.server;
    const to = quote(URL.parse(response.headers.get("location") ?? "", origin)?.origin ?? "");
    await response.body?.cancel();
    return new AppError("EXTERNAL_SERVICE_ERROR", {
      en: `${origin} answered with a redirect to ${to}, which a token does not follow. Give --server the address that Deskhand itself answers at.`,
      zh: `${origin} 要求跳转到 ${to}，令牌不会跟随跳转。请在 --server 中填写 Deskhand 本身的地址。`,
    });
  }

  private trouble({ en, zh }: Text): AppError {
    const text = this.hasWritten ? { en: en + IN_DOUBT.en, zh: zh + IN_DOUBT.zh } : { en, zh };
    return new AppError("EXTERNAL_SERVICE_ERROR", text, { retryable: !this.hasWritten });
  }
}
