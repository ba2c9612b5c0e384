import type { Config } from "@/lib/platform/config/schema";
import { invalid } from "@/lib/platform/errors";
import { isAllowed } from "../../calendar/sync/addresses";
import type { Answer, Call } from "../../calendar/sync/transport";

/** An address that a user gave. Only a host that the administrator has allowed may do without TLS. */
export function readUserAddress(text: string, { allowed_hosts }: Config, field: string): URL {
  const url = URL.parse(text);
  const isSafe = url?.protocol === "https:" || (url?.protocol === "http:" && isAllowed(url, allowed_hosts));
  if (url && isSafe && !url.username && !url.password) return url;
  throw invalid(field, {
    en: "Expected an address that starts with https:// and holds no user name. For a server on your own network, an administrator can add it to the allowed hosts.",
    zh: "应为以 https:// 开头且不含用户名的地址。如果服务器在你们的内网，管理员可以把它加入允许的主机。",
  });
}

/** Behind the guard against private addresses, and following no redirect. */
export async function postGuarded(
  call: Omit<Call, "method">,
  { allowed_hosts }: Config,
  signal: AbortSignal,
): Promise<Answer> {
  // Loaded on demand, to keep it out of every start.
  const { request } = await import("../../calendar/sync/transport");
  const headers = { "User-Agent": "Deskhand", ...call.headers };
  return request({ ...call, method: "POST", headers }, isAllowed(call.url, allowed_hosts), signal);
}
