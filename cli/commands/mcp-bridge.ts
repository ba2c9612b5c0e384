// Carries an MCP client's stdio to a remote server's /api/mcp. The server decides everything, and nothing is repeated.
import {
  isJSONRPCErrorResponse,
  isJSONRPCRequest,
  type JSONRPCMessage,
  ProtocolError,
  ProtocolErrorCode,
  type RequestId,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { cancelledBy, type StdioWire } from "@/lib/mcp/stdio-wire";
import { AppError } from "@/lib/platform/errors";
import { Line, query } from "../desk/line";
import type { Server } from "../desk/server";
import { errorBody, Refusal } from "../refusals";
import type { Terminal } from "../terminal/terminal";
import type { McpOptions } from "./mcp";

const BROKE_OFF = {
  en: "The server's answer broke off, so the call may have run. The same change within two minutes is done once.",
  zh: "服务器的应答中断，此次调用可能已经执行。两分钟内重复同一更改只会执行一次。",
};

/** Through `Line`, for its rules on redirects and rate limits, and its words. */
function connect(server: Server, terminal: Terminal, { tools, readOnly }: McpOptions) {
  const path = `/api/mcp${query({ tools, read_only: readOnly })}`;
  return new StreamableHTTPClientTransport(new URL(path, server.origin), {
    async fetch(_url, { method, body, headers, signal } = {}) {
      // The server keeps no sessions, so it has no stream to offer.
      if (method !== "POST") return new Response(null, { status: 405 });
      const line = new Line(server, terminal, path);
      const response = await line.send("", {
        ...{ method, signal, body: Buffer.from(body as string) },
        headers: Object.fromEntries(new Headers(headers)),
      });
      if (response.ok) return response;
      const said = ((await response
        .clone()
        .json()
        .catch(() => null)) ?? {}) as object;
      // A request that could not be read is refused with a null id.
      const refusal = { ...said, id: 0 };
      if (!isJSONRPCErrorResponse(refusal)) throw new Refusal((await line.resultIn(response)).error!);
      throw new ProtocolError(refusal.error.code, refusal.error.message, refusal.error.data);
    },
  });
}

export async function bridge(
  wire: StdioWire,
  server: Server,
  terminal: Terminal,
  options: McpOptions,
): Promise<void> {
  const remote = connect(server, terminal, options);
  const open = new Map<RequestId | undefined, AbortController>();
  // A client that has gone closes the wire.
  const tell = (message: JSONRPCMessage) => void wire.send(message).catch(() => {});

  function refuse(id: RequestId, thrown: unknown): void {
    if (!open.delete(id)) return;
    const body = errorBody(thrown, terminal.locale);
    const { code, message, data } =
      thrown instanceof ProtocolError
        ? thrown
        : { code: ProtocolErrorCode.InternalError, message: body.message, data: body };
    terminal.note(message);
    tell({ jsonrpc: "2.0", id, error: { code, message, data } });
  }

  remote.onmessage = (message) => {
    if (!("method" in message)) open.delete(message.id);
    const revision = "result" in message && message.result.protocolVersion;
    if (typeof revision === "string") remote.setProtocolVersion(revision);
    tell(message);
  };
  wire.onmessage = (message) => {
    // No other notification means anything to a server without sessions.
    if (!isJSONRPCRequest(message)) {
      const id = cancelledBy(message);
      open.get(id)?.abort();
      return void open.delete(id);
    }
    const { id } = message;
    const abort = new AbortController();
    open.set(id, abort);
    const onRequestStreamEnd = () => refuse(id, new AppError("EXTERNAL_SERVICE_ERROR", BROKE_OFF));
    remote
      .send(message, { requestSignal: abort.signal, onRequestStreamEnd })
      .catch((thrown: unknown) => refuse(id, thrown));
  };
  await remote.start();
  await wire.start();
  await wire.closed;
  open.clear();
  await remote.close();
}
