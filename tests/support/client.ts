import { randomUUID } from "node:crypto";
import pRetry from "p-retry";
import { EventSourceParserStream } from "eventsource-parser/stream";
import type { ChatPage } from "@/lib/agent/chats";
import type { Chunk } from "@/lib/agent/messages";
import type { ErrorBody } from "@/lib/platform/errors";
import { type Action, isInFlight, type Result } from "@/lib/tools/results";

/** The result object with its HTTP status. Typed as if every part were present, since a test asserts which are. */
export interface Answer<Data = unknown> {
  status: number;
  ok: boolean;
  data: Data;
  error: ErrorBody;
  action: Action;
}

export async function* chunksOf(response: Response) {
  const events = response
    .body!.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream());
  for await (const { data } of events) if (data !== "[DONE]") yield JSON.parse(data) as Chunk;
}

/** A whole stream, and what tests most often want from it. */
export async function readTurn(response: Response) {
  if (response.status !== 200) throw new Error(`${response.status}: ${await response.text()}`);
  const chunks: Chunk[] = [];
  for await (const chunk of chunksOf(response)) chunks.push(chunk);
  const outputs = new Map<string, Result>();
  for (const chunk of chunks)
    if (chunk.type === "tool-output-available") outputs.set(chunk.toolCallId, chunk.output);
  return {
    chunks,
    text: chunks.map((chunk) => (chunk.type === "text-delta" ? chunk.delta : "")).join(""),
    calls: chunks.filter((chunk) => chunk.type === "tool-input-available"),
    outputs: [...outputs.values()],
    actions: [...outputs.values()].flatMap(({ action }) => action ?? []),
    /** Undefined if the stream was cut off. */
    ending: chunks.find((chunk) => chunk.type === "finish")?.messageMetadata,
  };
}

/** One user of the HTTP API. */
export class Client {
  constructor(
    private readonly server: { url: string },
    readonly token: string,
    readonly email: string,
  ) {}

  /** A string or bytes go as they are, anything else as JSON. */
  fetch(
    method: string,
    path: string,
    body?: unknown,
    headers: Record<string, string> = {},
    signal?: AbortSignal,
  ) {
    const isRaw = typeof body === "string" || body instanceof Uint8Array;
    return fetch(`${this.server.url}/api/v1${path}`, {
      method,
      signal,
      headers: { Authorization: `Bearer ${this.token}`, ...headers },
      body: isRaw ? (body as BodyInit) : JSON.stringify(body),
    });
  }

  async request<Data = unknown>(...args: Parameters<Client["fetch"]>) {
    const response = await this.fetch(...args);
    return { status: response.status, ...((await response.json()) as object) } as Answer<Data>;
  }

  tool<Data = unknown>(name: string, input: unknown = {}, key?: string) {
    return this.request<Data>("POST", `/tools/${name}`, input, key ? { "Idempotency-Key": key } : {});
  }

  decide(id: string, verb: string, body: object = {}) {
    return this.request<{ action: Action }>("POST", `/actions/${id}/${verb}`, body);
  }

  approve({ id, revision }: Action) {
    return this.decide(id, "approve", { revision });
  }

  async actions(query = "") {
    return (await this.request<{ actions: Action[] }>("GET", `/actions${query}`)).data.actions;
  }

  async action(id: string) {
    return (await this.request<{ action: Action }>("GET", `/actions/${id}`)).data.action;
  }

  /** The action once it is no longer queued or running. */
  ended(id: string) {
    const look = async () => {
      const action = await this.action(id);
      if (isInFlight(action.state)) throw new Error(`Action ${id} is still ${action.state}`);
      return action;
    };
    return pRetry(look, { retries: 2000, minTimeout: 5, maxTimeout: 50 });
  }

  post(chatId: string, text: string, id: string = randomUUID()) {
    return this.fetch("POST", `/chats/${chatId}/messages`, { id, text });
  }

  /** Posts a message, in a new chat unless one is given, and reads its turn to the end. */
  async say(text: string, chatId: string = randomUUID()) {
    return { chatId, ...(await readTurn(await this.post(chatId, text))) };
  }

  /** The newest turn from its start, followed until it ends or waits. */
  async follow(chatId: string) {
    return readTurn(await this.fetch("GET", `/chats/${chatId}/stream`));
  }

  async chat(chatId: string) {
    return (await this.request<ChatPage>("GET", `/chats/${chatId}`)).data;
  }
}
