// An MCP server that speaks exactly one revision over HTTP, written from the specification and not with the client's library.
import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import { answerJson, type Received, startApiServer } from "./api-server";

export const REVISIONS = ["2025-11-25", "2026-07-28"] as const;
export type Revision = (typeof REVISIONS)[number];
export const MCP_TOKEN = "mcp-token-0123456789";
const PAGE = 100;

interface Message {
  id?: number | string;
  method?: string;
  params?: { name?: string; cursor?: string; arguments?: object; _meta?: Record<string, unknown> };
}
export interface Exchange {
  response: ServerResponse;
  answer(result: object): void;
  fail(code: number, message: string, status?: number): void;
}

export function toolNamed(name: string, extra: object = {}) {
  const inputSchema = { type: "object", properties: { text: { type: "string" } } };
  return { name, description: `Does ${name}.`, inputSchema, ...extra };
}

export async function startMcpServer(revision: Revision) {
  const http = await startApiServer();
  const isModern = revision === "2026-07-28";
  const mock = {
    url: `${http.url}/mcp`,
    tools: [toolNamed("look", { annotations: { readOnlyHint: true } }), toolNamed("save")],
    /** The calls that it carried out. */
    calls: [] as { name?: string; arguments?: object }[],
    /** The client's answers to the server's own requests. */
    replies: [] as unknown[],
    sessions: new Set<string>(),
    forgottenStatus: 404,
    /** Runs after a listing has been answered. */
    afterList: () => {},
    onCall: ({ answer }: Exchange): unknown => answer({ content: [{ type: "text", text: "Done" }] }),
    close: http.close,
  };

  function serve(response: ServerResponse, { method: verb, headers, body }: Received) {
    if (headers.authorization !== `Bearer ${MCP_TOKEN}`) return response.writeHead(401).end();
    if (verb !== "POST") return response.writeHead(405).end();
    const { id, method, params = {} } = JSON.parse(body) as Message;
    const reply = (part: object, status = 200) =>
      answerJson(response, { jsonrpc: "2.0", id, ...part }, status);
    const answer = (result: object) =>
      reply({ result: { ...(isModern && { resultType: "complete" }), ...result } });
    const fail = (code: number, message: string, status?: number) =>
      reply({ error: { code, message } }, status);
    if (!/application\/json.*text\/event-stream/.test(headers.accept ?? ""))
      return response.writeHead(406).end();
    const [capabilities, serverInfo] = [{ tools: {} }, { name: "mock", version: "1" }];
    // A long life, which a client that looks for changes must not rely on.
    const cache = isModern && { ttlMs: 3_600_000, cacheScope: "private" };

    if (isModern) {
      if (id === undefined) return response.writeHead(202).end();
      const fits =
        headers["mcp-method"] === method &&
        headers["mcp-name"] === params.name &&
        params._meta?.["io.modelcontextprotocol/protocolVersion"] === revision &&
        !headers["mcp-session-id"];
      if (!fits) return fail(-32020, "Header mismatch", 400);
      if (method === "server/discover")
        return answer({ supportedVersions: [revision], capabilities, ...cache });
    } else if (method === "initialize") {
      const session = randomUUID();
      mock.sessions.add(session);
      response.setHeader("Mcp-Session-Id", session);
      return answer({ protocolVersion: revision, capabilities, serverInfo });
    } else {
      const session = headers["mcp-session-id"] as string | undefined;
      if (!session) return fail(-32000, "Bad Request: Server not initialized", 400);
      if (!mock.sessions.has(session)) return fail(-32001, "Session not found", mock.forgottenStatus);
      if (!method) mock.replies.push(JSON.parse(body));
      if (id === undefined || !method) return response.writeHead(202).end();
    }
    if (headers["mcp-protocol-version"] !== revision) return fail(-32600, "Unsupported version", 400);

    if (method === "tools/list") {
      const end = Number(params.cursor ?? 0) + PAGE;
      answer({
        tools: mock.tools.slice(end - PAGE, end),
        ...(end < mock.tools.length && { nextCursor: String(end) }),
        ...cache,
      });
      return mock.afterList();
    }
    if (method !== "tools/call") return fail(-32601, "Method not found");
    if (!mock.tools.some(({ name }) => name === params.name)) return fail(-32602, "Unknown tool");
    mock.calls.push({ name: params.name, arguments: params.arguments });
    return mock.onCall({ response, answer, fail });
  }

  http.behave(serve);
  return mock;
}
export type McpMock = Awaited<ReturnType<typeof startMcpServer>>;
