// The official MCP client, connected to a Deskhand.
import { Client, type ClientOptions, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { Answer } from "./client";
import { BIN, type Office } from "./office";

export const REVISIONS = { "2026-07-28": { pin: "2026-07-28" }, "2025-11-25": "legacy" } as const;
export type Revision = keyof typeof REVISIONS;

export class Agent extends Client {
  constructor(revision: Revision = "2026-07-28", options: ClientOptions = {}) {
    super({ name: "tests", version: "1" }, { versionNegotiation: { mode: REVISIONS[revision] }, ...options });
  }

  async overHttp(office: Office, token: string, query = "") {
    const requestInit = { headers: { Authorization: `Bearer ${token}` } };
    await this.connect(
      new StreamableHTTPClientTransport(new URL(`/api/mcp${query}`, office.url), { requestInit }),
    );
    return this;
  }

  async overStdio(office: Office, args: string[] = [], extra: Record<string, string> = {}) {
    const env = office.environment(extra) as Record<string, string>;
    await this.connect(
      new StdioClientTransport({
        command: process.execPath,
        args: [BIN, "mcp", ...args],
        env,
        stderr: "ignore",
      }),
    );
    return this;
  }

  async names() {
    return (await this.listTools()).tools.map(({ name }) => name);
  }

  async call<Data = unknown>(name: string, input: object = {}) {
    const { structuredContent, content, isError } = await this.callTool({ name, arguments: { ...input } });
    const text = content.map((block) => (block.type === "text" ? block.text : "")).join("");
    return { result: structuredContent as Omit<Answer<Data>, "status">, text, isError };
  }
}
