import type { CallToolResult } from "@modelcontextprotocol/client";
import { z } from "zod";
import { asText, jsonOrText } from "../outside-json";

/** `structured` is the server's structured content, or null. */
export const resultSchema = z.object({ text: z.string(), structured: z.unknown() });
export type McpResult = z.infer<typeof resultSchema>;

function textOf(block: CallToolResult["content"][number]): string {
  if (block.type === "text") return block.text;
  if (block.type === "resource_link") return `${block.name}: ${block.uri}`;
  if (block.type === "resource" && "text" in block.resource) return block.resource.text;
  return `[${block.type === "resource" ? block.resource.uri : block.mimeType}]`;
}

/** Images, sound and other bytes are named and not kept. */
export function resultOf(
  { content, structuredContent }: CallToolResult,
  clean: (text: string) => string,
): McpResult {
  return {
    text: clean(content.map(textOf).join("\n")),
    structured: jsonOrText(clean(JSON.stringify(structuredContent ?? null))),
  };
}

export function renderResult({ text, structured }: McpResult): string {
  return text || (structured === null ? "It answered with nothing." : asText(structured));
}
