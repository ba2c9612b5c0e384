import { z } from "zod";
import type { ModelMessage, ModelRequest } from "./types";

/** What either API's request is read into, so that each rule is written once. */
export interface Prompt {
  api: ModelRequest["api"];
  model: string;
  stream: boolean;
  hasTemperature: boolean;
  messages: PromptMessage[];
  tools: PromptTool[];
}

export interface PromptMessage {
  role: "system" | ModelMessage["role"];
  text: string;
  calls: PromptCall[];
  callId?: string;
  reasoning?: string;
}

export interface PromptCall {
  id: string;
  name: string;
  arguments: string;
  signature?: string;
}

export interface PromptTool {
  name: string;
  description?: string;
  parameters?: Record<string, unknown>;
  strict?: boolean | null;
}

export const toolSchema = z.object({
  name: z.string(),
  description: z.string().optional(),
  parameters: z.record(z.string(), z.unknown()).optional(),
  strict: z.boolean().nullish(),
});

export const contentSchema = z.union([
  z.string(),
  z.array(z.object({ type: z.string(), text: z.string().optional() })),
]);

export function textOf(content: z.infer<typeof contentSchema> | null | undefined): string {
  if (typeof content === "string") return content;
  return (content ?? []).map((part) => part.text ?? "").join("");
}

export function toModelRequest(
  prompt: Prompt,
  body: ModelRequest["body"],
  closed: Promise<void>,
): ModelRequest {
  const messages = prompt.messages.flatMap(toModelMessage);
  const lastUser = messages.findLastIndex((message) => message.role === "user");
  return {
    api: prompt.api,
    body,
    system: prompt.messages.find((message) => message.role === "system")?.text ?? "",
    messages,
    tools: prompt.tools.map((tool) => tool.name),
    lastUserText: messages[lastUser]?.text ?? "",
    results: messages
      .slice(lastUser + 1)
      .filter((message) => message.role === "tool")
      .map((message) => message.text),
    closed,
  };
}

function toModelMessage({ role, text, calls, callId }: PromptMessage): ModelMessage[] {
  if (role === "system") return [];
  if (role === "tool") return [{ role, text, callId }];
  if (calls.length === 0) return [{ role, text }];
  const parsed = calls.map((call) => ({
    id: call.id,
    name: call.name,
    input: JSON.parse(call.arguments) as unknown,
  }));
  return [{ role, text, calls: parsed }];
}
