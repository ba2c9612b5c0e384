import { join } from "node:path";
import {
  isJSONRPCRequest,
  type JSONRPCMessage,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { McpServerConfig } from "@/lib/platform/config/connectors";
import { PACKAGE_ROOT } from "@/lib/platform/package-root";
import { bounded, MOST_ANSWER_BYTES } from "../limits";
import { HAS_GROUPS } from "../process-group";

const KEEPER = join(PACKAGE_ROOT, "dist/cli/keeper.js");
/** Our own stand-in for an answer that never came. No server's error has this code. */
export const ANSWER_LOST: number = -1_000_001;

/** Left to itself, the library waits out the timeout for a request whose stream has ended unanswered. */
class HttpTransport extends StreamableHTTPClientTransport {
  override send(
    message: JSONRPCMessage,
    options?: Parameters<StreamableHTTPClientTransport["send"]>[1],
  ): Promise<void> {
    if (!isJSONRPCRequest(message)) return super.send(message, options);
    const error = { code: ANSWER_LOST, message: "The stream ended" };
    // After a real answer this one is ignored.
    const onRequestStreamEnd = () => this.onmessage?.({ jsonrpc: "2.0", id: message.id, error });
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}

function overHttp(name: string, { url, token, headers }: McpServerConfig): Transport {
  return new HttpTransport(new URL(url!), {
    requestInit: { headers: { ...headers, ...(token && { Authorization: `Bearer ${token}` }) } },
    async fetch(address, init) {
      // The definitions are read before each call, so the standing stream for a server's notices is not opened.
      const isStanding = init?.method === "GET" && !new Headers(init.headers).has("last-event-id");
      return isStanding ? new Response(null, { status: 405 }) : bounded(await fetch(address, init), name);
    },
  });
}

/** Beside `env`, the library passes on only a few harmless variables, such as PATH and HOME. */
function overStdio(
  { command, args, env }: McpServerConfig,
  cwd: string,
  onPrint: (text: string) => void,
): Transport {
  const transport = new StdioClientTransport({
    ...(HAS_GROUPS
      ? { command: process.execPath, args: [KEEPER, command!, ...args] }
      : { command: command!, args }),
    ...{ env, cwd, stderr: "pipe", maxBufferSize: MOST_ANSWER_BYTES },
  });
  transport.stderr!.on("data", (bytes: Buffer) => onPrint(bytes.toString()));
  return transport;
}

export function transportFor(
  name: string,
  config: McpServerConfig,
  dataDir: string,
  onPrint: (text: string) => void,
): Transport {
  return config.url ? overHttp(name, config) : overStdio(config, dataDir, onPrint);
}
