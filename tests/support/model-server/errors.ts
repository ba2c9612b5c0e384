import { overflowMessage } from "./context-window";
import type { Reply } from "./types";

function failure(status: number, error: object, headers?: Record<string, string>): Reply {
  return { httpError: { status, body: { error }, headers } };
}

export function rateLimited(retryAfterSeconds: number): Reply {
  const message = `Rate limit reached on requests per min (RPM): Limit 500, Used 500, Requested 1. Please try again in ${retryAfterSeconds}s.`;
  return failure(
    429,
    { message, type: "requests", param: null, code: "rate_limit_exceeded" },
    { "retry-after": String(retryAfterSeconds) },
  );
}

/** Shares its status with a rate limit, but waiting does not help. */
export const outOfQuota = failure(429, {
  message:
    "You exceeded your current quota, please check your plan and billing details. For more information on this error, read the docs: https://platform.openai.com/docs/guides/error-codes/api-errors.",
  type: "insufficient_quota",
  param: null,
  code: "insufficient_quota",
});

export const noCredit = failure(402, {
  message: "Insufficient credits. Add more using https://openrouter.ai/settings/credits",
  code: 402,
});

export const overloaded = failure(503, {
  message: "The engine is currently overloaded, please try again later.",
  type: "server_error",
  param: null,
  code: null,
});

const geminiOverflow = {
  code: 400,
  message: overflowMessage("chat", "gemini", 9020, 8192),
  status: "INVALID_ARGUMENT",
};

/** The same fault, 9,020 tokens for a window of 8,192, in each server's words. */
export const contextOverflow = {
  openai: failure(400, {
    message: overflowMessage("chat", "openai", 9020, 8192),
    type: "invalid_request_error",
    param: "messages",
    code: "context_length_exceeded",
  }),
  llamaCpp: failure(400, {
    code: 400,
    message: "request (9020 tokens) exceeds the available context size (8192 tokens), try increasing it",
    type: "exceed_context_size_error",
    n_prompt_tokens: 9020,
    n_ctx: 8192,
  }),
  vllm: failure(400, {
    message:
      "This model's maximum context length is 8192 tokens. However, your request has 9020 input tokens. Please reduce the length of the input messages.",
    type: "BadRequestError",
    param: null,
    code: 400,
  }),
  gemini: { httpError: { status: 400, body: [{ error: geminiOverflow }] } },
} satisfies Record<string, Reply>;

/** From llama.cpp, which answers 500 although retrying cannot help. */
export const toolsNeedJinja = failure(500, {
  code: 500,
  message: "tools param requires --jinja flag",
  type: "server_error",
});

/** From Ollama, for a model whose template has no tools. */
export const toolsUnsupported = failure(400, {
  message: "registry.ollama.ai/library/gemma3:4b does not support tools",
  type: "api_error",
  param: null,
  code: null,
});
