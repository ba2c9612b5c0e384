export type Vendor = "openai" | "gemini" | "deepseek" | "kimi" | "qwen" | "ollama" | "azure" | "openrouter";

export interface ModelServerOptions {
  /** When given, any other key gets 401. */
  apiKey?: string;
  /** When given, any other model gets 404. */
  models?: string[];
  vendor?: Vendor;
  /** The most prompt tokens that fit, tools included. */
  contextTokens?: number;
  /** False leaves `requests` empty, so a benchmark does not hold every prompt in memory. */
  recordRequests?: boolean;
}

export type Script = (request: ModelRequest) => Reply | Promise<Reply>;

export interface ModelServer {
  /** Ends in /v1. */
  url: string;
  /** The requests that reached the script. Refused ones appear only in `refusals`. */
  requests: ModelRequest[];
  /** Why each request was refused by a strictness rule, and anything that a script threw. */
  refusals: string[];
  /** Sets how requests are answered from now on. */
  script(reply: Script): void;
  close(): Promise<void>;
}

export interface ModelCall {
  id: string;
  name: string;
  input: unknown;
}

export interface ModelMessage {
  role: "user" | "assistant" | "tool";
  text: string;
  calls?: ModelCall[];
  callId?: string;
}

/** A request as the model sees it, in the same shape for both APIs. */
export interface ModelRequest {
  api: "chat" | "responses";
  /** The JSON as it was sent. */
  body: Record<string, unknown>;
  system: string;
  /** Lacks whatever Ollama dropped to fit its context. */
  messages: ModelMessage[];
  tools: string[];
  lastUserText: string;
  /** Tool results since the last user message, in order. */
  results: string[];
  /** Resolves when the client hangs up or the reply ends. */
  closed: Promise<void>;
}

export interface ReplyCall {
  name: string;
  /** A string is sent raw, so it can be broken JSON. */
  input: unknown;
  /** Null leaves the id out. The default is an id in the vendor's style. */
  id?: string | null;
}

export interface StreamError {
  code: string | number;
  message: string;
  type?: string;
}

export interface HttpError {
  status: number;
  body: unknown;
  headers?: Record<string, string>;
}

export interface Reply {
  /** A string is streamed word by word. An async iterable lets a test set the pace, or stall. */
  text?: string | Iterable<string> | AsyncIterable<string>;
  reasoning?: string;
  calls?: ReplyCall[];
  finish?: "length" | "content_filter";
  /**
   * What happens in place of the finish event: "drop" destroys the socket, "truncate" ends the
   * response cleanly, and an error is reported inside the 200 stream.
   */
  end?: "drop" | "truncate" | { error: StreamError };
  httpError?: HttpError;
}
