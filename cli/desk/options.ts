import { Option } from "commander";
import type { Terminal } from "../terminal/terminal";

/** Which office a command works on, and as whom. */
export interface DeskOptions {
  user?: string;
  server?: string;
  token?: string;
  allowHttp?: boolean;
}

/** These say where a command goes. They are not a server's settings. */
export const CLIENT_VARIABLES: string[] = ["DESKHAND_SERVER", "DESKHAND_TOKEN", "DESKHAND_ALLOW_HTTP"];

export function deskOptions(terminal: Terminal): Option[] {
  const option = (flags: string, en: string, zh: string) => new Option(flags, terminal.t({ en, zh }));
  return [
    option("--user <email>", "who you are, if there are several users", "有多个用户时，指定你是谁"),
    option(
      "--server <url>",
      "use a remote server (or DESKHAND_SERVER)",
      "使用远程服务器（或 DESKHAND_SERVER）",
    ),
    option(
      "--token <token>",
      "its API token (or DESKHAND_TOKEN)",
      "远程服务器的 API 令牌（或 DESKHAND_TOKEN）",
    ),
    option("--allow-http", "let the token travel unencrypted", "允许以不加密的方式发送令牌"),
  ];
}
