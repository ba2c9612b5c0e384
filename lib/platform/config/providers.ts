export const PROVIDERS = [
  "openai",
  "azure",
  "openrouter",
  "deepseek",
  "qwen",
  "kimi",
  "gemini",
  "ollama",
  "llamacpp",
  "custom",
] as const;
export type Provider = (typeof PROVIDERS)[number];

export interface Preset {
  label: string;
  baseUrl: string;
  /** Recognises the provider from a base URL given without a preset. */
  host?: RegExp;
  model: string;
  contextTokens: number;
  needsKey: boolean;
}

const hosted = { contextTokens: 128_000, needsKey: true };

export const PRESETS: Readonly<Record<Provider, Preset>> = {
  openai: {
    ...hosted,
    label: "OpenAI",
    baseUrl: "https://api.openai.com/v1",
    host: /(^|\.)api\.openai\.com$/,
    model: "gpt-5.4-mini",
  },
  azure: { ...hosted, label: "Azure OpenAI", baseUrl: "", host: /\.azure\.com$/, model: "" },
  openrouter: {
    ...hosted,
    label: "OpenRouter",
    baseUrl: "https://openrouter.ai/api/v1",
    host: /^openrouter\.ai$/,
    model: "openai/gpt-5.4-mini",
  },
  deepseek: {
    ...hosted,
    label: "DeepSeek",
    baseUrl: "https://api.deepseek.com/v1",
    host: /^api\.deepseek\.com$/,
    model: "deepseek-chat",
  },
  qwen: {
    ...hosted,
    label: "Qwen",
    baseUrl: "https://dashscope.aliyuncs.com/compatible-mode/v1",
    host: /^dashscope.*\.aliyuncs\.com$/,
    model: "qwen-plus",
  },
  kimi: {
    ...hosted,
    label: "Kimi",
    baseUrl: "https://api.moonshot.cn/v1",
    host: /^api\.moonshot\.(cn|ai)$/,
    model: "kimi-k2.5",
  },
  gemini: {
    ...hosted,
    label: "Gemini",
    baseUrl: "https://generativelanguage.googleapis.com/v1beta/openai",
    host: /^generativelanguage\.googleapis\.com$/,
    model: "gemini-flash-latest",
  },
  ollama: {
    label: "Ollama",
    baseUrl: "http://localhost:11434/v1",
    host: /:11434$/,
    model: "qwen3",
    // Ollama's default window. It drops what does not fit without a word.
    contextTokens: 4096,
    needsKey: false,
  },
  llamacpp: {
    label: "llama.cpp",
    baseUrl: "http://localhost:8080/v1",
    model: "default",
    contextTokens: 32_000,
    needsKey: false,
  },
  custom: { label: "", baseUrl: "", model: "default", contextTokens: 32_000, needsKey: false },
};
