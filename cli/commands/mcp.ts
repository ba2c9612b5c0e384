import { appAddress } from "@/lib/platform/config/app-address";
import type { Runtime } from "@/lib/runtime";
import { success } from "@/lib/tools/results";
import type { Outcome } from "../terminal/terminal";

interface McpOptions {
  user?: string;
  readOnly?: boolean;
  tools?: string;
}

export async function serveMcp(
  { accounts, platform, connectors, mcp }: Runtime,
  { user: email, readOnly, tools }: McpOptions,
): Promise<Outcome> {
  const user = await accounts.find(email);
  const { settings } = platform;
  const address = appAddress(settings.current);
  // A client keeps this process for days, while the server saves settings and plug-ins come and go.
  async function catchUp(): Promise<void> {
    const before = settings.current;
    await settings.reload();
    await (settings.current === before ? connectors.plugins.scan() : connectors.load());
  }
  const connection = (await mcp()).serveStdio({ user, isReadOnly: readOnly, address, tools }, catchUp);
  // The listeners stay: a client signals soon after it closes the pipe, and that must not cut our work short.
  await new Promise((end) => {
    process.stdin.on("end", end).on("close", end);
    process.on("SIGINT", end).on("SIGTERM", end);
  });
  await connection.close();
  await platform.jobs.drain();
  return { result: success(null) };
}
