import { randomUUID } from "node:crypto";
import type {
  LanguageModelV3FunctionTool,
  LanguageModelV3Prompt,
  LanguageModelV3StreamPart,
} from "@ai-sdk/provider";
import type { Connection } from "./connection";
import { diagnose, ModelFailure } from "./diagnose";
import type { Reply } from "./reply";

export interface ModelRequest {
  prompt: LanguageModelV3Prompt;
  tools: LanguageModelV3FunctionTool[];
}

export interface StepEnd {
  /** The model ran out of room to write. */
  isCutOff: boolean;
  inputTokens?: number;
  outputTokens?: number;
}

type Finish = Extract<LanguageModelV3StreamPart, { type: "finish" }>;

/** A model stuck in a loop can write for ever without falling silent. */
const MAX_REPLY_CHARACTERS = 400_000;

function take(reply: Reply, part: LanguageModelV3StreamPart): void {
  switch (part.type) {
    case "text-delta":
      return reply.addText(part.delta, part.id);
    case "reasoning-delta":
      return reply.addReasoning(part.delta, part.id);
    case "text-end":
      return reply.annotate("text", part.id, part.providerMetadata);
    case "reasoning-start":
    case "reasoning-end":
      return reply.annotate("reasoning", part.id, part.providerMetadata);
    case "tool-call": {
      // The SDK files Gemini's signature under our provider's name, and sends it back only from under "google".
      const signature = part.providerMetadata?.compatible;
      const metadata = signature ? { google: signature } : part.providerMetadata;
      // A history with an empty id, or one id twice in a step, would be refused from then on.
      const isUsable = part.toolCallId && reply.calls.every(({ id }) => id !== part.toolCallId);
      return reply.add({
        type: "call",
        id: isUsable ? part.toolCallId : `call_${randomUUID().slice(0, 8)}`,
        name: part.toolName,
        input: part.input,
        metadata,
      });
    }
    case "error":
      throw part.error;
  }
}

function isCallWrittenAsText(text: string, { tools }: ModelRequest): boolean {
  const name =
    /(?:<tool_call>|\[TOOL_(?:REQUEST|CALLS)\]|^(?:```json)?)[\s[]*\{\s*"name"\s*:\s*"(\w+)"|<function=(\w+)/.exec(
      text,
    );
  return tools.some((tool) => tool.name === (name?.[1] ?? name?.[2]));
}

/**
 * Asks the model once, filling `reply` as the answer arrives, so that what came before a failure is kept.
 * This reads the provider's stream directly: `streamText` would add several web streams to every token.
 */
export async function streamStep(
  connection: Connection,
  request: ModelRequest,
  reply: Reply,
  signal: AbortSignal,
): Promise<StepEnd> {
  const languageModel = await connection.languageModel;
  signal.throwIfAborted();
  const { endpoint } = connection;
  const hangUp = new AbortController();
  const stop = () => hangUp.abort(signal.reason);
  const silence = setTimeout(() => hangUp.abort(new ModelFailure("silent", endpoint)), endpoint.silenceMs);
  signal.addEventListener("abort", stop);

  let finish: Finish | undefined;
  let hasBegun = false;
  try {
    const { stream, response } = await languageModel.doStream({
      ...request,
      abortSignal: hangUp.signal,
      providerOptions: { openai: { store: false } },
    });
    hasBegun = true;
    const isStream = !/html|json/.test(response?.headers?.["content-type"] ?? "");
    let characters = 0;
    const reader = stream.getReader();
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      silence.refresh();
      // A wrong address often answers 200 with a web page, or with JSON in place of a stream.
      const isEnd = next.value.type === "finish" || next.value.type === "error";
      if (isEnd && !isStream && characters === 0) throw new ModelFailure("not-found", endpoint);
      if (next.value.type === "finish") finish = next.value;
      if ("delta" in next.value) characters += next.value.delta.length;
      if (characters > MAX_REPLY_CHARACTERS) return { isCutOff: true };
      take(reply, next.value);
    }
    hangUp.signal.throwIfAborted();
  } catch (error) {
    hangUp.signal.throwIfAborted();
    throw diagnose(error, endpoint, hasBegun);
  } finally {
    clearTimeout(silence);
    signal.removeEventListener("abort", stop);
    if (!finish) hangUp.abort();
    reply.end();
  }
  return judge(connection, request, reply, finish);
}

/** A stream that ended without an error may still hold no usable answer. */
function judge(
  { endpoint }: Connection,
  request: ModelRequest,
  reply: Reply,
  finish: Finish | undefined,
): StepEnd {
  const reason = finish?.finishReason;
  if (!reason || (reason.unified === "other" && !reason.raw)) throw new ModelFailure("broken-off", endpoint);
  if (reason.unified === "content-filter") throw new ModelFailure("filtered", endpoint);
  const isCutOff = reason.unified === "length";
  if (reply.calls.length === 0) {
    if (!reply.text && !isCutOff) throw new ModelFailure("empty", endpoint);
    if (isCallWrittenAsText(reply.text, request)) throw new ModelFailure("call-as-text", endpoint);
  }
  return {
    isCutOff,
    inputTokens: finish?.usage.inputTokens.total,
    outputTokens: finish?.usage.outputTokens.total,
  };
}
