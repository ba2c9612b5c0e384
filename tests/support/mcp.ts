// The official MCP client, connected to a Deskhand.
import { PassThrough } from "node:stream";
import { Client, type ClientOptions, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { runCli } from "@/cli/run";
import type { Answer } from "./client";
import { BIN, type Office } from "./office";

export const REVISIONS = { "2026-07-28": { pin: "2026-07-28" }, "2025-11-25": "legacy" } as const;
export type Revision = keyof typeof REVISIONS;

export class Agent extends Client {
  private ended: Promise<number> | undefined;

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

  /** The command in this process, which spares a start. */
  async overCli(args: string[], env: Record<string, string | undefined>) {
    const [stdin, stdout] = [new PassThrough(), new PassThrough()];
    this.ended = runCli(["mcp", ...args], { env, stdin, stdout, stderr: new PassThrough().resume() });
    // Lines of JSON are the same in both directions.
    await this.connect(new StdioServerTransport(stdout, stdin));
    this.onclose = () => stdin.end();
    return this;
  }

  override async close() {
    await super.close();
    await this.ended;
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
