import type { Prompt } from "./prompt";
import { Refusal } from "./refusal";
import { messageTokens, toolTokens } from "./tokens";
import type { Vendor } from "./types";

export interface FittedPrompt {
  prompt: Prompt;
  tokens: number;
}

export function fitContext(prompt: Prompt, vendor: Vendor, limit = Infinity): FittedPrompt {
  const tokens = prompt.messages.reduce(
    (sum, message) => sum + messageTokens(message),
    toolTokens(prompt.tools),
  );
  if (tokens <= limit) return { prompt, tokens };
  if (vendor === "ollama") return dropOldestMessages({ prompt, tokens }, limit);
  throw new Refusal(overflowMessage(prompt.api, vendor, tokens, limit), {
    code: "context_length_exceeded",
    param: prompt.api === "chat" ? "messages" : "input",
  });
}

export function overflowMessage(api: Prompt["api"], vendor: Vendor, tokens: number, limit: number): string {
  if (api === "responses") {
    return "Your input exceeds the context window of this model. Please adjust your input and try again.";
  }
  if (vendor === "gemini") {
    return `The input token count (${tokens}) exceeds the maximum number of tokens allowed (${limit}).`;
  }
  return `This model's maximum context length is ${limit} tokens. However, your messages resulted in ${tokens} tokens. Please reduce the length of the messages.`;
}

/** Ollama always keeps the system message and the newest message, even when they do not fit. */
function dropOldestMessages({ prompt, tokens }: FittedPrompt, limit: number): FittedPrompt {
  let remaining = tokens;
  const messages = prompt.messages.filter((message, index) => {
    if (remaining <= limit || message.role === "system" || index === prompt.messages.length - 1) return true;
    remaining -= messageTokens(message);
    return false;
  });
  if (!messages.some((message) => message.role === "user")) {
    throw new Refusal("no user query found in messages", { status: 500 });
  }
  return { prompt: { ...prompt, messages }, tokens: Math.min(remaining, limit) };
}
