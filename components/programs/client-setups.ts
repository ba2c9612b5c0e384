// What to paste into each MCP client.
import { shellWord } from "@/lib/platform/shell-word";

export const CLIENTS = ["claudeCode", "cursor", "claudeDesktop", "stdio"] as const;
export type Client = (typeof CLIENTS)[number];

/** A desktop program has no shell's PATH, so every path is whole. */
export interface LocalCommand {
  node: string;
  script: string;
  dataDir: string;
}

interface Facts {
  address: string;
  token: string;
  email: string;
  local?: LocalCommand;
}

const toConfig = (deskhand: object) => JSON.stringify({ mcpServers: { deskhand } }, null, 2);

export function setupFor(client: Client, { address, token, email, local }: Facts): string {
  const url = `${address}/api/mcp?tools=chat`;
  const bearer = `Bearer ${token}`;
  switch (client) {
    case "claudeCode":
      return `claude mcp add --transport http --scope user deskhand ${shellWord(url)} --header "Authorization: ${bearer}"`;
    case "cursor":
      return toConfig({ url, headers: { Authorization: bearer } });
    case "claudeDesktop": {
      const plain = address.startsWith("http:") ? ["--allow-http"] : [];
      // The header goes by way of a variable, because on Windows a space would split the argument.
      const args = ["-y", "mcp-remote", url, ...plain, "--header", "Authorization:${DESKHAND_AUTH}"];
      return toConfig({ command: "npx", args, env: { DESKHAND_AUTH: bearer } });
    }
    case "stdio":
      return toConfig({
        command: local!.node,
        args: [local!.script, "mcp", "--user", email, "--tools", "chat"],
        env: { DESKHAND_DATA_DIR: local!.dataDir, DESKHAND_URL: address },
      });
  }
}
