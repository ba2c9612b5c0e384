import { z } from "zod";
import { contentSchema, textOf, toolSchema, type Prompt, type PromptMessage } from "./prompt";
import { parseOrRefuse } from "./refusal";

const callSchema = z.object({
  id: z.string(),
  type: z.literal("function"),
  function: z.object({ name: z.string(), arguments: z.string() }),
  extra_content: z.object({ google: z.object({ thought_signature: z.string() }).optional() }).optional(),
});

const messageSchema = z.object({
  role: z.enum(["system", "developer", "user", "assistant", "tool"]),
  content: contentSchema.nullish(),
  reasoning_content: z.string().nullish(),
  tool_calls: z.array(callSchema).min(1).nullish(),
  tool_call_id: z.string().optional(),
});

const bodySchema = z.object({
  model: z.string(),
  messages: z.array(messageSchema).min(1),
  tools: z.array(z.object({ type: z.literal("function"), function: toolSchema })).nullish(),
  temperature: z.number().nullish(),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().optional() }).nullish(),
});

export interface ChatPrompt extends Prompt {
  api: "chat";
  wantsUsage: boolean;
}

export function readChatRequest(json: unknown): ChatPrompt {
  const body = parseOrRefuse(bodySchema, json);
  return {
    api: "chat",
    model: body.model,
    stream: body.stream === true,
    hasTemperature: typeof body.temperature === "number",
    messages: body.messages.map(readMessage),
    tools: (body.tools ?? []).map((tool) => tool.function),
    wantsUsage: body.stream_options?.include_usage === true,
  };
}

function readMessage(message: z.infer<typeof messageSchema>): PromptMessage {
  return {
    role: message.role === "developer" ? "system" : message.role,
    text: textOf(message.content),
    reasoning: message.reasoning_content ?? undefined,
    callId: message.tool_call_id,
    calls: (message.tool_calls ?? []).map((call) => ({
      id: call.id,
      ...call.function,
      signature: call.extra_content?.google?.thought_signature,
    })),
  };
}
