import { createHash } from "node:crypto";
import type { LanguageModelV3 } from "@ai-sdk/provider";
import type { ModelFailure } from "./diagnose";
import type { Endpoint } from "./endpoint";
import { fetchModel } from "./fetch-model";
import type { Part } from "./reply";
import { Windows } from "./windows";

interface ChatMessage {
  role: string;
  tool_calls?: { extra_content?: unknown }[];
  reasoning_content?: string;
}

/** Google's stand-in for the signature of a call that Gemini did not make. */
const UNSIGNED = { google: { thought_signature: "skip_thought_signature_validator" } };

/** A model endpoint, and what its refusals have taught us about it since the server started. */
export class Connection {
  /** The SDK is loaded only for a model that is connected, since every command would pay for it. */
  languageModel: Promise<LanguageModelV3>;
  /** Reasoning and signatures are good only for the model that made them, so each step records this. */
  readonly id: string;
  readonly contextTokens: number;
  readonly windows: Windows;
  /** DeepSeek and Kimi want the field on every tool call, even empty. Some servers refuse it altogether. */
  private reasoningField: "as-given" | "always" | "never";
  private wantsSignatures: boolean;
  private readonly isKimi: boolean;

  constructor(readonly endpoint: Endpoint) {
    const { provider, baseUrl, model, api, contextTokens } = endpoint;
    this.id = `${model} (${new URL(baseUrl).host})`;
    this.contextTokens = contextTokens;
    this.windows = new Windows(contextTokens);
    this.isKimi = /kimi/i.test(`${provider} ${model}`);
    this.reasoningField = this.isKimi || /deepseek/i.test(`${provider} ${model}`) ? "always" : "as-given";
    this.wantsSignatures = provider === "gemini";
    this.languageModel = this.speak(api);
  }

  /** Whether a refusal showed how to ask differently. */
  learnFrom({ trouble, detail }: ModelFailure): boolean {
    if (trouble === "reasoning-field") {
      const isUnwanted = /unsupported|not (permitted|allowed|supported)|unknown|unrecognized/i.test(detail);
      this.reasoningField = isUnwanted ? "never" : "always";
    } else if (trouble === "signature") {
      this.wantsSignatures = true;
    } else if (trouble === "needs-responses" && !this.endpoint.isApiFixed) {
      this.languageModel = this.speak("responses");
    } else {
      return false;
    }
    return true;
  }

  /**
   * A step of basic mode or of another model, in a form that this one takes: without reasoning or signatures, and
   * with call ids in its own style. `stepKey` keeps those the same in every request.
   */
  adopt(parts: Part[], stepKey: string): Part[] {
    return parts.flatMap((part, index): Part[] => {
      if (part.type === "text") return [{ type: "text", text: part.text }];
      if (part.type !== "call") return [];
      // Nine letters and digits suit the strictest of the other servers.
      const id = this.isKimi
        ? `functions.${part.name}:${index}`
        : createHash("sha256").update(`${stepKey}:${index}`).digest("hex").slice(0, 9);
      return [{ type: "call", id, name: part.name, input: part.input }];
    });
  }

  private async speak(api: Endpoint["api"]): Promise<LanguageModelV3> {
    const { provider, baseUrl: baseURL, apiKey, model } = this.endpoint;
    const headers = provider === "azure" && apiKey ? { "api-key": apiKey } : undefined;
    const shared = { baseURL, headers, fetch: fetchModel };
    if (api === "responses") {
      const { createOpenAI } = await import("@ai-sdk/openai");
      // Given no key, the SDK would send the one in the environment to whatever address this is.
      return createOpenAI({ ...shared, apiKey: apiKey ?? "none" }).responses(model);
    }
    const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
    return createOpenAICompatible({
      ...{ ...shared, name: "compatible", apiKey, includeUsage: true },
      transformRequestBody: (body) => this.adjust(body),
    }).chatModel(model);
  }

  private adjust(body: Record<string, unknown>): Record<string, unknown> {
    for (const message of body.messages as ChatMessage[]) {
      if (this.reasoningField === "never") delete message.reasoning_content;
      const firstCall = message.tool_calls?.[0];
      if (!firstCall) continue;
      if (this.reasoningField === "always") message.reasoning_content ??= "";
      if (this.wantsSignatures) firstCall.extra_content ??= UNSIGNED;
    }
    return body;
  }
}
