import { StdioWire } from "@/lib/mcp/stdio-wire";
import { success } from "@/lib/tools/results";
import type { DeskOptions } from "../desk/options";
import { serverOf } from "../desk/server";
import type { Terminal } from "../terminal/terminal";

export interface McpOptions extends DeskOptions {
  readOnly?: boolean;
  tools?: string;
}

function openWire({ host }: Terminal): StdioWire {
  const wire = new StdioWire(host.stdin!, host.stdout);
  // The listeners stay: a client signals soon after it closes the pipe, and that must not cut our work short.
  for (const name of ["SIGINT", "SIGTERM"]) host.signals?.on(name, () => void wire.close());
  return wire;
}

async function serveFolder(terminal: Terminal, { user: email, readOnly, tools }: McpOptions): Promise<void> {
  const { withRuntime } = await import("../with-runtime");
  await withRuntime(async ({ accounts, platform, connectors, mcp }) => {
    const guest = { user: await accounts.find(email), isReadOnly: readOnly, tools };
    const wire = (await mcp()).serveStdio(guest, connectors, () => openWire(terminal));
    await wire.closed;
    await platform.jobs.drain();
  }, terminal.host.env);
}

export async function serveMcp(terminal: Terminal, options: McpOptions): Promise<void> {
  const server = serverOf(options, terminal.host.env);
  if (server) await (await import("./mcp-bridge")).bridge(openWire(terminal), server, terminal, options);
  else await serveFolder(terminal, options);
  // Standard output is the protocol's.
  terminal.wantsJson = false;
  terminal.finish({ result: success(null) });
}
