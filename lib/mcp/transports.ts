import { createMcpHandler } from "@modelcontextprotocol/server";
import { serveStdio, type StdioServerHandle } from "@modelcontextprotocol/server/stdio";
import type { Ledger } from "@/lib/tools/ledger/ledger";
import { type Guest, Session } from "./session";

const MOST_BYTES = 1024 * 1024;

/** Serves both protocol revisions, and keeps nothing between requests, so that any server can take the next. */
export class McpTransports {
  constructor(private readonly ledger: Ledger) {}

  answer(guest: Guest, request: Request): Promise<Response> {
    const session = new Session(this.ledger, guest);
    // Before 2026-07-28, news of a changed list needs a session id.
    const handler = createMcpHandler(({ era }) => session.server({ listChanged: era === "modern" }), {
      maxRequestBodySize: MOST_BYTES,
      onerror: (err) => this.ledger.platform.log.debug({ err, request_id: guest.requestId }, "MCP"),
      bus: {
        publish() {},
        subscribe: (listener) => session.watch(() => listener({ kind: "tools_list_changed" })),
      },
    });
    return handler.fetch(request);
  }

  serveStdio(guest: Guest, catchUp: () => Promise<void>): StdioServerHandle {
    const session = new Session(this.ledger, guest, catchUp);
    const open = () => {
      const server = session.server({ listChanged: true });
      server.onclose = session.watch(() => server.sendToolListChanged());
      return server;
    };
    return serveStdio(open, { onerror: (err) => this.ledger.platform.log.warn({ err }, "MCP") });
  }
}
