// Which remote server a command goes to, and whether its token may.
import { isLoopback } from "@/lib/platform/loopback";
import { UsageError } from "../refusals";
import type { Terminal } from "../terminal/terminal";
import type { DeskOptions } from "./options";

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
