import { getDomain } from "tldts";
import { isListed } from "@/lib/platform/config/allowed-hosts";
import { invalid } from "@/lib/platform/errors";

const DEFAULT_PORTS: Record<string, string> = { "http:": "80", "https:": "443" };

export function isWebAddress({ protocol }: URL): boolean {
  return protocol in DEFAULT_PORTS;
}

/** An address as people paste it: with webcal://, or with no scheme at all. */
export function readAddress(typed: string): URL {
  const text = typed.replace(/^webcals?:\/\//i, "");
  const url = URL.parse(/^[a-z][\w+.-]*:\/\//i.test(text) ? text : `https://${text}`);
  if (url && isWebAddress(url)) return url;
  throw invalid("url", {
    en: "Expected a web address that starts with https:// or webcal://. Copy it again, whole.",
    zh: "应为以 https:// 或 webcal:// 开头的网址。请重新完整复制。",
  });
}

export function isAllowed(url: URL, allowedHosts: string[]): boolean {
  return isListed(url.hostname, Number(url.port || DEFAULT_PORTS[url.protocol]), allowedHosts);
}

function siteOf({ hostname }: URL): string {
  const domain = getDomain(hostname, { allowPrivateDomains: true }) ?? hostname;
  // Accounts in mainland China start at icloud.com and are sent on.
  return domain === "icloud.com.cn" ? "icloud.com" : domain;
}

/** Whether one owner runs both, as with caldav.icloud.com and p42-caldav.icloud.com. */
export function isSameSite(a: URL, b: URL): boolean {
  return siteOf(a) === siteOf(b);
}
