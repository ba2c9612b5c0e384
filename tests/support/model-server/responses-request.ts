import { z } from "zod";
import { contentSchema, textOf, toolSchema, type Prompt, type PromptMessage } from "./prompt";
import { parseOrRefuse, Refusal } from "./refusal";

const itemSchema = z.union([
  z.object({
    type: z.literal("message").default("message"),
    role: z.enum(["system", "developer", "user", "assistant"]),
    content: contentSchema,
  }),
  z.object({
    type: z.literal("function_call"),
    call_id: z.string().min(1),
    name: z.string(),
    arguments: z.string(),
  }),
  z.object({ type: z.literal("function_call_output"), call_id: z.string().min(1), output: contentSchema }),
  z.object({
    type: z.literal("reasoning"),
    id: z.string().optional(),
    encrypted_content: z.string().nullish(),
    summary: z.array(z.unknown()),
  }),
  z.object({ type: z.literal("item_reference"), id: z.string() }),
]);

const bodySchema = z.object({
  model: z.string(),
  instructions: z.string().nullish(),
  input: z.union([z.string(), z.array(itemSchema).min(1)]),
  tools: z.array(toolSchema.extend({ type: z.literal("function") })).nullish(),
  temperature: z.number().nullish(),
  stream: z.boolean().nullish(),
  store: z.boolean().nullish(),
  include: z.array(z.string()).nullish(),
});

type InputItem = z.infer<typeof itemSchema>;
export type Item = Exclude<InputItem, { type: "item_reference" }>;
export type ReasoningItem = Extract<Item, { type: "reasoning" }>;

/** What the server remembers of its earlier responses. */
export class ResponsesMemory {
  readonly storedItems = new Map<string, Item>();
  readonly reasoningByCallId = new Map<string, ReasoningItem>();
}

export interface ResponsesPrompt extends Prompt {
  api: "responses";
  store: boolean;
  wantsEncryptedReasoning: boolean;
}

export function readResponsesRequest(json: unknown, memory: ResponsesMemory): ResponsesPrompt {
  const body = parseOrRefuse(bodySchema, json);
  const store = body.store !== false;
  const items: Item[] =
    typeof body.input === "string"
      ? [{ type: "message", role: "user", content: body.input }]
      : body.input.map((item) => resolveItem(item, store, memory));
  if (body.instructions) items.unshift({ type: "message", role: "system", content: body.instructions });
  checkReasoningStaysPaired(items, memory);
  return {
    api: "responses",
    model: body.model,
    stream: body.stream === true,
    hasTemperature: typeof body.temperature === "number",
    messages: toMessages(items),
    tools: body.tools ?? [],
    store,
    wantsEncryptedReasoning: body.include?.includes("reasoning.encrypted_content") ?? false,
  };
}

function resolveItem(item: InputItem, store: boolean, memory: ResponsesMemory): Item {
  if (item.type !== "item_reference" && (item.type !== "reasoning" || item.encrypted_content)) return item;
  const stored = store ? memory.storedItems.get(item.id ?? "") : undefined;
  if (stored) return stored;
  const hint = store
    ? ""
    : " Items are not persisted when `store` is set to false. Try again with `store` set to true, or remove this item from your input.";
  throw new Refusal(`Item with id '${item.id}' not found.${hint}`, { status: 404, param: "input" });
}

function checkReasoningStaysPaired(items: Item[], memory: ResponsesMemory): void {
  let reasoning: ReasoningItem | undefined;
  for (const [index, item] of items.entries()) {
    if (!isModelOutput(item)) reasoning = undefined;
    if (item.type === "reasoning") {
      reasoning = item;
      if (!isModelOutput(items[index + 1])) {
        throw new Refusal(
          `Item '${item.id}' of type 'reasoning' was provided without its required following item.`,
          {
            param: "input",
          },
        );
      }
    }
    if (item.type !== "function_call") continue;
    const issued = memory.reasoningByCallId.get(item.call_id);
    if (issued && !(reasoning && isSameReasoning(issued, reasoning))) {
      throw new Refusal(
        `Item '${item.call_id}' of type 'function_call' was provided without its required 'reasoning' item: '${issued.id}'.`,
        { param: "input" },
      );
    }
  }
}

function isSameReasoning(issued: ReasoningItem, returned: ReasoningItem): boolean {
  return returned.encrypted_content
    ? returned.encrypted_content === issued.encrypted_content
    : returned.id === issued.id;
}

function isModelOutput(item: Item | undefined): boolean {
  if (item?.type === "message") return item.role === "assistant";
  return item?.type === "reasoning" || item?.type === "function_call";
}

/** Folds a step's text and calls into one assistant message, as Chat Completions has them. */
function toMessages(items: Item[]): PromptMessage[] {
  const messages: PromptMessage[] = [];
  for (const item of items) {
    const last = messages.at(-1);
    if (item.type === "function_call_output") {
      messages.push({ role: "tool", text: textOf(item.output), callId: item.call_id, calls: [] });
    } else if (item.type === "function_call") {
      const call = { id: item.call_id, name: item.name, arguments: item.arguments };
      if (last?.role === "assistant") last.calls.push(call);
      else messages.push({ role: "assistant", text: "", calls: [call] });
    } else if (item.type === "message") {
      const text = textOf(item.content);
      if (item.role === "assistant" && last?.calls.length) last.text += text;
      else messages.push({ role: item.role === "developer" ? "system" : item.role, text, calls: [] });
    }
  }
  return messages;
}
