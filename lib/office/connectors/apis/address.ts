// Keeps a request under its service's base URL.
import { unescape } from "node:querystring";
import { invalid } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";

export type Query = Record<string, string | number | boolean>;

const MOST_DECODINGS = 5;
/** Frameworks read these as the request's real method, which would turn a read into a write. */
const METHOD_OVERRIDE = /^(_method|_httpmethod|x[-_](http[-_])?method([-_]override)?)$/i;

/** Whether a server or a proxy that decodes it, even repeatedly, could find a step upwards. */
function mayClimb(path: string, decodings = 0): boolean {
  const decoded = unescape(path).normalize("NFKC");
  if (decoded !== path) return decodings === MOST_DECODINGS || mayClimb(decoded, decodings + 1);
  return /[\\\p{Cc}\uFFFD]|%u[\da-f]{4}|(^|\/)\.\.[. ]*([/;?#]|$)/iu.test(path);
}

export function isUnder(baseUrl: string, url: URL): boolean {
  const base = new URL(baseUrl);
  return (
    url.origin === base.origin &&
    url.protocol === base.protocol &&
    !(url.username || url.password) &&
    `${url.pathname}/`.startsWith(base.pathname.replace(/\/?$/, "/")) &&
    !mayClimb(url.pathname) &&
    ![...url.searchParams.keys()].some((name) => METHOD_OVERRIDE.test(name))
  );
}

/** `path` goes on from the base URL. A whole address under it, such as a link to the next page, will do too. */
export function addressOf(baseUrl: string, path: string, query: Query = {}): URL {
  const isWhole = /^https?:\/\//i.test(path);
  const rest = path.replace(/^\//, "");
  const url = URL.parse(
    isWhole ? path : `${baseUrl.replace(/\/$/, "")}${/^\??$|^\?/.test(path) ? "" : "/"}${rest}`,
  );
  for (const [name, value] of Object.entries(query)) url?.searchParams.set(name, String(value));
  // Parsing folds dots and backslashes away, so the text is checked as well.
  if (url && !rest.startsWith("/") && !mayClimb(path.split("?")[0]!) && isUnder(baseUrl, url)) {
    url.hash = "";
    return url;
  }
  throw invalid("path", {
    en: `path must stay under the service's base URL, such as /orders?page=2, with no "..", backslash, other host or method override, but was ${quote(path)}.`,
    zh: `path 必须位于该服务的基础地址之下（如 /orders?page=2），不能含“..”、反斜杠、其他主机或方法覆盖参数，收到的是 ${quote(path)}。`,
  });
}
