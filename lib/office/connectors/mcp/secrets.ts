import type { McpServerConfig } from "@/lib/platform/config/connectors";
import { type Redact, redactor } from "../redact";

const SECRET_NAME = /key|token|secret|pass|pwd|auth|credential|cookie|(^|_)pat$/i;
const SHORTEST_SECRET = 6;
/** Some hosted servers have no token but a random part of their path. */
const RANDOM_PART = /^(?=.*\d)(?=.*[a-z])[\w%=~.-]{20,}$/i;
/** `--token=…`, or the value of a flag such as `--header "Authorization: …"` or `-e TOKEN=…`. */
const NAMED_VALUE = /^([\w-]+)(?:=|: *)(.+)/;

type Pair = [name: string, value: string];

function secretsIn([name, value]: Pair): string[] {
  if (SECRET_NAME.test(name))
    return [value.replace(/^(Bearer|Basic|Token) /i, ""), ...secretsIn(["", value])];
  const url = URL.parse(value);
  if (url?.host) {
    const isWeb = url.protocol.startsWith("http");
    const parts = url.pathname.split("/").filter((part) => isWeb && RANDOM_PART.test(part));
    return [url.password, ...parts, ...[...url.searchParams].flatMap(secretsIn)];
  }
  const inner = NAMED_VALUE.exec(value);
  return inner ? secretsIn([inner[1]!, inner[2]!]) : [];
}

/** Other values, such as a folder or a site's address, belong in a server's answers and must stay there. */
export function redactorFor({ url = "", token, headers, args, env }: McpServerConfig): Redact {
  const flags = args.map((arg, index): Pair => [/^-[^=]*$/.exec(args[index - 1] ?? "")?.[0] ?? "", arg]);
  const secrets = [["", url] as Pair, ...Object.entries({ ...headers, ...env }), ...flags].flatMap(secretsIn);
  return redactor([token, ...secrets.filter(({ length }) => length >= SHORTEST_SECRET)]);
}
