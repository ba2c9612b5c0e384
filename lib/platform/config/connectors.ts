// The settings for outside services. The browser imports only types from here.
import { z } from "zod";
import { isLoopback } from "../loopback";

/** No underscore, so that in `mcp_SERVER_TOOL` it is clear where the server's name ends. */
export const CONNECTOR_NAME: RegExp = /^[a-z0-9][a-z0-9-]{0,23}$/;
export const MCP_PREFIX = "mcp_";
export const HEADER_NAME: RegExp = /^[\w-]{1,100}$/;
export const API_KEY: RegExp = /^[ -~]{4,8000}$/;
export const KEY_PLACES = ["bearer", "header", "query", "basic"] as const;
export const TOOL_USES = ["off", "ask", "read_only"] as const;
export type ToolUse = (typeof TOOL_USES)[number];

/** Plain HTTP is for this machine, a private address or a name that only a local network resolves. */
export function isServiceAddress(text: string): boolean {
  const url = URL.parse(text);
  if (!url || url.username || url.password || url.hash) return false;
  const isLocal =
    isLoopback(url.hostname) ||
    /^(10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+$|^[\w-]+$|\.(local|internal|lan)$/.test(
      url.hostname,
    );
  return url.protocol === "https:" || (url.protocol === "http:" && isLocal);
}

export function isBaseAddress(text: string): boolean {
  return isServiceAddress(text) && !text.includes("?");
}

/** A whole command line would never start, and its error would quote its secrets. A path may hold spaces. */
export function isProgram(command: string): boolean {
  return !/^[^/\\]*\s|\s-/.test(command);
}

const SECURE = "expected https://…, or http://… on a local network, with no login";
const baseUrl = z.string().refine(isBaseAddress, `${SECURE} or query`);
const key = z.string().regex(API_KEY, "expected at least 4 ASCII characters");
const byName = <Schema extends z.ZodType>(schema: Schema) =>
  z.record(z.string().regex(CONNECTOR_NAME), schema, {
    error: "expected entries whose names have up to 24 lower-case letters, digits or -",
  });

const mcpServerSchema = z
  .strictObject({
    url: z.string().refine(isServiceAddress, SECURE).optional(),
    token: key.optional(),
    headers: z.record(z.string().regex(HEADER_NAME), z.string().regex(/^[ -~]*$/)).default({}),
    command: z
      .string()
      .min(1)
      .refine(isProgram, "expected the program alone, with the rest in args")
      .optional(),
    args: z.array(z.string()).default([]),
    env: z.record(z.string().regex(/^\w+$/), z.string()).default({}),
    tools: z.record(z.string(), z.enum(TOOL_USES)).default({}),
  })
  .refine(({ url, command }) => !url !== !command, "expected either url or command");

const apiSchema = z
  .strictObject({
    base_url: baseUrl,
    description: z.string().max(300).default(""),
    key: key.optional(),
    key_in: z.enum(KEY_PLACES).default("bearer"),
    key_name: z.string().regex(HEADER_NAME).optional(),
  })
  .refine(({ key_in, key_name }) => key_name || !["header", "query"].includes(key_in), {
    error: "expected key_name, the header or parameter that carries the key",
  });

export const CONNECTOR_SETTINGS = {
  mcp_servers: byName(mcpServerSchema).default({}),
  apis: byName(apiSchema).default({}),
  weather: z
    .strictObject({ base_url: baseUrl.optional(), geocoding_url: baseUrl.optional(), key: key.optional() })
    .prefault({}),
};

export type McpServerConfig = z.infer<typeof mcpServerSchema>;
export type ApiConfig = z.infer<typeof apiSchema>;
