import type { McpServerConfig } from "@/lib/platform/config/connectors";
import { type Redact, redactor } from "../redact";

const SECRET_NAME = /key|token|secret|pass|pwd|auth|credential|cookie|(^|_)pat$/i;
const SHORTEST_SECRET = 6;

/** Other values, such as a folder or a site's address, belong in a server's answers and must stay there. */
export function redactorFor({ url = "", token, headers, args, env }: McpServerConfig): Redact {
  const flags = args.map(
    (arg, index) => /^(-[^=]*)=(.*)/.exec(arg)?.slice(1) ?? [args[index - 1]?.match(/^-.*/)?.[0] ?? "", arg],
  );
  const pairs = [
    ...Object.entries({ ...headers, ...env }),
    ...flags,
    ...(URL.parse(url)?.searchParams ?? []),
  ];
  const secrets = pairs.flatMap(([name = "", value = ""]) => [
    SECRET_NAME.test(name) ? value.replace(/^(Bearer|Basic|Token) /i, "") : "",
    URL.parse(value)?.password ?? "",
  ]);
  return redactor([token, ...secrets.filter(({ length }) => length >= SHORTEST_SECRET)]);
}
