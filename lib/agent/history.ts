import type { LanguageModelV3Message, LanguageModelV3Prompt } from "@ai-sdk/provider";
import { toAssistantMessage, toResultMessage } from "@/lib/models/to-prompt";
import { estimateTokens } from "@/lib/models/tokens";
import { callsOf, type Turn } from "./records";
import { SYSTEM_PROMPT } from "./system-prompt";

const TOKENS_PER_MESSAGE = 8;
const SHORTEST_RESULT = 200;
/** Old turns leave in blocks, so that the start of the prompt, which providers cache, seldom moves. */
const BLOCK = 8;

interface Rendered {
  messages: LanguageModelV3Message[];
  tokens: number;
}

function shorten(result: string, length: number): string {
  if (result.length <= length) return result;
  const kept = result.slice(0, length).replace(/\p{Surrogate}$/u, "");
  return `${kept}\n(Cut to fit: ${result.length - kept.length} more characters were left out. Tell the user so.)`;
}

function render(turn: Turn, modelId: string, resultLength = Infinity): Rendered {
  const text = `${turn.preamble}\n${turn.text}`;
  const messages: LanguageModelV3Message[] = [{ role: "user", content: [{ type: "text", text }] }];
  let tokens = estimateTokens(text);
  for (const step of turn.steps) {
    const message = toAssistantMessage(step.parts, step.trace.model === modelId);
    if (!message) continue;
    messages.push(message);
    for (const part of step.parts) {
      if (part.type !== "form")
        tokens += estimateTokens(part.type === "call" ? part.name + part.input : part.text);
    }
    if (!step.results) continue;
    const results = step.results.map(({ seen }) => shorten(seen!, resultLength));
    messages.push(toResultMessage(callsOf(step), results));
    for (const result of results) tokens += estimateTokens(result) + TOKENS_PER_MESSAGE;
  }
  return { messages, tokens: tokens + TOKENS_PER_MESSAGE * messages.length };
}

function renderEarlier(turn: Turn, modelId: string, resultLength?: number): Rendered {
  const rendered = render(turn, modelId, resultLength);
  // Without this the model might carry out a request that the user stopped, and some templates refuse two user messages in a row.
  if (rendered.messages.length === 1) {
    rendered.messages.push({
      role: "assistant",
      content: [{ type: "text", text: "(This request ended without a reply. Nothing was done.)" }],
    });
  }
  return rendered;
}

/**
 * The prompt for the next step, within `budget` tokens. Earlier turns go first, whole, so no call loses its result.
 * Then this turn's results are shortened. Null if even the question does not fit.
 */
export function buildPrompt(
  earlier: Turn[],
  current: Turn,
  modelId: string,
  budget: number,
): { prompt: LanguageModelV3Prompt; tokens: number } | null {
  let tokens = estimateTokens(SYSTEM_PROMPT);
  let own = render(current, modelId);
  for (let length = 16_000; tokens + own.tokens > budget; length = Math.floor(length * 0.7)) {
    if (length < SHORTEST_RESULT) return null;
    own = render(current, modelId, length);
  }
  tokens += own.tokens;

  const kept: (Rendered & { position: number })[] = [];
  for (const turn of earlier.toReversed()) {
    let rendered = renderEarlier(turn, modelId);
    // The turn just before is what "make it shorter" refers to, so it is worth keeping without its long results.
    if (kept.length === 0 && tokens + rendered.tokens > budget)
      rendered = renderEarlier(turn, modelId, SHORTEST_RESULT);
    if (tokens + rendered.tokens > budget) {
      while (kept.length > 2 * BLOCK && kept.at(-1)!.position % BLOCK !== 0) tokens -= kept.pop()!.tokens;
      break;
    }
    kept.push({ ...rendered, position: turn.position });
    tokens += rendered.tokens;
  }
  const history = kept.reverse().flatMap(({ messages }) => messages);
  return { prompt: [{ role: "system", content: SYSTEM_PROMPT }, ...history, ...own.messages], tokens };
}
