import { PRESETS, type Provider, PROVIDERS } from "@/lib/platform/config/providers";
import type { ModelConfig } from "@/lib/platform/config/schema";

/** The model settings with every default filled in. */
export interface Endpoint {
  provider: Provider;
  baseUrl: string;
  apiKey: string | undefined;
  model: string;
  api: "responses" | "chat";
  /** The administrator chose the API, so a refusal does not change it. */
  isApiFixed: boolean;
  contextTokens: number;
  silenceMs: number;
  takesImages: boolean;
}

function providerOf({ provider, base_url }: ModelConfig): Provider {
  if (!base_url) return provider ?? "openai";
  const { host } = new URL(base_url);
  const recognised = PROVIDERS.find((name) => PRESETS[name].host?.test(host));
  return recognised ?? (provider && provider !== "openai" ? provider : "custom");
}

/** Null means that no model is connected. */
export function resolveEndpoint(config: ModelConfig): Endpoint | null {
  const provider = providerOf(config);
  const preset = PRESETS[provider];
  const baseUrl = (config.base_url ?? preset.baseUrl).replace(/\/(chat\/completions|responses)?\/*$/, "");
  if (!baseUrl || (!config.base_url && !config.api_key && preset.needsKey)) return null;
  // OpenAI's newer models refuse tools on Chat Completions, while other servers' Responses is partial or missing.
  const speaksResponses = provider === "openai" || config.provider === "azure";
  return {
    provider,
    baseUrl,
    apiKey: config.api_key || undefined,
    model: config.name || preset.model,
    api: config.api ?? (speaksResponses ? "responses" : "chat"),
    isApiFixed: Boolean(config.api),
    contextTokens: config.context_tokens ?? preset.contextTokens,
    takesImages: config.images,
    silenceMs: config.silence_seconds * 1000,
  };
}
