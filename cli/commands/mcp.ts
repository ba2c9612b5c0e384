import { Console } from "node:console";
import { appAddress } from "@/lib/platform/config/app-address";
import type { Runtime } from "@/lib/runtime";
import { success } from "@/lib/tools/results";
import type { Outcome } from "../terminal/terminal";

interface McpOptions {
  user?: string;
  readOnly?: boolean;
  tools?: string;
}

/** Standard output carries the protocol, and a plug-in may print as soon as it loads. */
export function keepStdoutClear(): void {
  globalThis.console = new Console(process.stderr);
}

export async function serveMcp(
  { accounts, platform, mcp }: Runtime,
  { user: email, readOnly, tools }: McpOptions,
): Promise<Outcome> {
  const user = await accounts.find(email);
  const address = appAddress(platform.settings.current);
  const connection = (await mcp()).serveStdio({ user, isReadOnly: readOnly, address, tools });
  // The listeners stay: a client signals soon after it closes the pipe, and that must not cut our work short.
  await new Promise((end) => {
    process.stdin.on("end", end).on("close", end);
    process.on("SIGINT", end).on("SIGTERM", end);
  });
  await connection.close();
  await platform.jobs.drain();
  return { result: success(null) };
}
