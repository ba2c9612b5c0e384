// Where a remote server is, and the one way that a request reaches it.
import { setTimeout as sleep } from "node:timers/promises";
import { AppError } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import { isLoopback } from "@/lib/platform/loopback";
import type { Result } from "@/lib/tools/results";
import { UsageError } from "../refusals";
import type { Terminal } from "../terminal/terminal";
import type { DeskOptions } from "./options";

const MOST_RATE_WAITS = 3;

export interface Server {
  origin: string;
  token: string;
}

/** Null means the data folder. */
export function serverOf(options: DeskOptions, env: Terminal["host"]["env"]): Server | null {
  const address = options.server ?? env.DESKHAND_SERVER;
  if (!address) {
    if (options.token === undefined) return null;
    const text = {
      en: "--token is for a remote server. Add --server URL, or leave it out to use the data folder.",
      zh: "--token 用于远程服务器。请加上 --server URL；如要使用数据目录，请去掉它。",
    };
    throw new UsageError(text, "server");
  }
  const url = URL.parse(address);
  // What came is not repeated, since it may hold a password.
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}/`) {
    const text = {
      en: "--server (or DESKHAND_SERVER) must be an address such as https://desk.example.com, with no path or login.",
      zh: "--server（或 DESKHAND_SERVER）应为 https://desk.example.com 这样的地址，不含路径或登录信息。",
    };
    throw new UsageError(text, "server");
  }
  const mayBePlain = options.allowHttp || /^(1|true)$/.test(env.DESKHAND_ALLOW_HTTP ?? "");
  if (url.protocol === "http:" && !isLoopback(url.hostname) && !mayBePlain) {
    const text = {
      en: `${url.origin} is not encrypted, so the token was not sent. Use https, or add --allow-http if you trust the network.`,
      zh: `${url.origin} 未加密，因此没有发送令牌。请改用 https；如果信任该网络，可加上 --allow-http。`,
    };
    throw new UsageError(text, "server");
  }
  const token = (options.token ?? env.DESKHAND_TOKEN ?? "").trim();
  if (!/^[!-~]+$/.test(token)) {
    const text = {
      en: "A remote server needs a token, in DESKHAND_TOKEN or --token. Make one in its Settings.",
      zh: "连接远程服务器需要令牌，请通过 DESKHAND_TOKEN 或 --token 提供。令牌可在其设置页中创建。",
    };
    throw new UsageError(text, "token");
  }
  if (options.user !== undefined) {
    const text = {
      en: "On a remote server you are whoever the token belongs to. Leave --user out.",
      zh: "在远程服务器上，你的身份由令牌决定。请去掉 --user。",
    };
    throw new UsageError(text, "user");
  }
  return { origin: url.origin, token };
}

/** `mayHaveRun` is for a request that changes something and could have arrived. */
export function unreachable({ origin }: Server, error: unknown, mayHaveRun = false): AppError {
  const { code = "", message = "" } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
  const isInDoubt = mayHaveRun && /ECONNRESET|EPIPE|UND_ERR_(SOCKET|HEADERS_TIMEOUT|BODY_TIMEOUT)/.test(code);
  const text = isInDoubt
    ? {
        en: `The connection to ${origin} broke before it answered, so this may or may not have run. Check "deskhand actions" before you repeat it.`,
        zh: `${origin} 尚未应答，连接就中断了，无法确定是否已执行。重试之前请先查看 "deskhand actions"。`,
      }
    : {
        en: `Cannot reach ${origin} (${code || message}). Check the address, and that the server is running.`,
        zh: `无法连接 ${origin}（${code || message}）。请检查地址，并确认服务器正在运行。`,
      };
  return new AppError("EXTERNAL_SERVICE_ERROR", text, { retryable: !isInDoubt });
}

export interface Call {
  method?: "GET" | "POST" | "PUT";
  /** Bytes go as they are, and anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
}

export async function request(
  server: Server,
  terminal: Terminal,
  path: string,
  { method = "GET", body, headers }: Call = {},
): Promise<Response> {
  for (let waits = 0; ; waits++) {
    const response = await fetch(`${server.origin}/api/v1${path}`, {
      method,
      redirect: "manual",
      headers: { Authorization: `Bearer ${server.token}`, "Accept-Language": terminal.locale, ...headers },
      body: body instanceof Uint8Array ? (body as BodyInit) : JSON.stringify(body),
    }).catch((error: unknown) => Promise.reject(unreachable(server, error, method !== "GET")));

    const { status } = response;
    if (status >= 300 && status < 400) {
      const to = quote(URL.parse(response.headers.get("location") ?? "", server.origin)?.origin ?? "");
      await response.body?.cancel();
      throw new AppError("EXTERNAL_SERVICE_ERROR", {
        en: `${server.origin} answered with a redirect to ${to}, which a token does not follow. Give --server the address that Deskhand itself answers at.`,
        zh: `${server.origin} 要求跳转到 ${to}，令牌不会跟随跳转。请在 --server 中填写 Deskhand 本身的地址。`,
      });
    }
    // A request that is over the limit has not run, so it is safe to repeat.
    const seconds = status === 429 && waits < MOST_RATE_WAITS && Number(response.headers.get("retry-after"));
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

export async function resultIn({ origin }: Server, response: Response): Promise<Result> {
  const result = (await response.json().catch(() => null)) as Result | null;
  if (result?.ok === true || typeof result?.error?.message === "string") return result;
  throw new AppError("EXTERNAL_SERVICE_ERROR", {
    en: `${origin} answered with HTTP ${response.status}, and not as Deskhand does. Check the address and the proxy in front of it.`,
    zh: `${origin} 返回了 HTTP ${response.status}，但不是 Deskhand 的应答。请检查地址及其前面的代理。`,
  });
}
