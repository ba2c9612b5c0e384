import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { LanguageModelV3 } from "@ai-sdk/provider";
import { ModelFailure } from "./diagnose";
import type { Endpoint } from "./endpoint";

interface ChatMessage {
  role: string;
  tool_calls?: unknown[];
  reasoning_content?: string;
}

const SMALLEST_WINDOW = 1024;

/** A model endpoint, and what its refusals have taught us about it since the server started. */
export class Connection {
  readonly languageModel: LanguageModelV3;
  /** Reasoning and signatures are good only for the model that made them, so each step records this. */
  readonly id: string;
  contextTokens: number;
  /** DeepSeek and Kimi want the field on every tool call, even empty. Some servers refuse it altogether. */
  private reasoningField: "as-given" | "always" | "never";

  constructor(readonly endpoint: Endpoint) {
    const { provider, baseUrl: baseURL, apiKey, model, api } = endpoint;
    this.id = `${model} (${new URL(baseURL).host})`;
    this.contextTokens = endpoint.contextTokens;
    this.reasoningField = /deepseek|kimi/i.test(`${provider} ${model}`) ? "always" : "as-given";
    const headers = provider === "azure" && apiKey ? { "api-key": apiKey } : undefined;
    this.languageModel =
      api === "responses"
        ? // Given no key, the SDK would send the one in the environment to whatever address this is.
          createOpenAI({ baseURL, apiKey: apiKey ?? "none", headers }).responses(model)
        : createOpenAICompatible({
            ...{ name: "compatible", baseURL, apiKey, headers, includeUsage: true },
            transformRequestBody: (body) => this.adjust(body),
          }).chatModel(model);
  }

  /** Whether a refusal showed how to ask differently. `sentTokens` is our estimate for the refused request. */
  learnFrom(failure: ModelFailure, sentTokens: number): boolean {
    if (failure.trouble === "overflow") {
      const stated = failure.statedWindow;
      // If the request should have fitted the stated window, it is our estimate that is low.
      const window = stated && stated < sentTokens ? stated : Math.floor(sentTokens * 0.75);
      this.contextTokens = Math.max(SMALLEST_WINDOW, Math.min(this.contextTokens, window));
      return true;
    }
    if (failure.trouble !== "reasoning-field") return false;
    this.reasoningField = /unsupported|not (permitted|allowed|supported)|unknown|unrecognized/i.test(
      failure.detail,
    )
      ? "never"
      : "always";
    return true;
  }

  /** The user is about to be told to raise the window, so what we learnt of its size must not outlast that. */
  giveUpOnOverflow(): ModelFailure {
    this.contextTokens = this.endpoint.contextTokens;
    return new ModelFailure("overflow", this.endpoint);
  }

  /** Ollama drops what does not fit without a word. Its count of the prompt gives that away. */
  noteUsage(sentTokens: number, countedTokens: number | undefined): void {
    if (!countedTokens || countedTokens < 2 * SMALLEST_WINDOW || countedTokens > sentTokens / 2) return;
    this.contextTokens = Math.min(this.contextTokens, 2 ** Math.ceil(Math.log2(countedTokens)));
  }

  private adjust(body: Record<string, unknown>): Record<string, unknown> {
    for (const message of body.messages as ChatMessage[]) {
      if (this.reasoningField === "never") delete message.reasoning_content;
      if (this.reasoningField === "always" && message.tool_calls) message.reasoning_content ??= "";
    }
    return body;
  }
}
