import { argumentPieces, serializeArguments } from "./call-arguments";
import type { ChatPrompt } from "./chat-request";
import type { EventStream } from "./event-stream";
import { newId } from "./ids";
import type { Reply, ReplyCall, StreamError, Vendor } from "./types";
import { defaultCallId, thoughtSignature } from "./vendors";

const OPENROUTER_COMMENT = ": OPENROUTER PROCESSING";
const SAFE = { filtered: false, severity: "safe" };
const AZURE_FILTER_CHUNK = {
  id: "",
  object: "",
  created: 0,
  model: "",
  choices: [],
  prompt_filter_results: [
    {
      prompt_index: 0,
      content_filter_results: { hate: SAFE, self_harm: SAFE, sexual: SAFE, violence: SAFE },
    },
  ],
};
/** The others report usage only when `stream_options` asks for it. */
const ALWAYS_REPORT_USAGE: Vendor[] = ["deepseek", "openrouter"];

/** Writes one reply as Chat Completions chunks, in a vendor's dialect. */
export class ChatStream {
  private readonly id = newId("chatcmpl-");
  private readonly created = Math.floor(Date.now() / 1000);

  constructor(
    private readonly events: EventStream,
    private readonly prompt: ChatPrompt,
    private readonly vendor: Vendor,
  ) {}

  async write(reply: Reply, promptTokens: number): Promise<void> {
    const { events, vendor } = this;
    if (vendor === "azure") events.data(AZURE_FILTER_CHUNK);
    if (vendor === "openrouter") events.line(OPENROUTER_COMMENT);
    this.delta({ role: "assistant", content: "" });

    const reasoningField = vendor === "ollama" || vendor === "openrouter" ? "reasoning" : "reasoning_content";
    await events.generate(reply.reasoning, (piece) => this.delta({ [reasoningField]: piece }));
    await events.generate(reply.text, (content) => this.delta({ content }));
    if (vendor === "openrouter") events.line(OPENROUTER_COMMENT);
    for (const [index, call] of (reply.calls ?? []).entries()) await this.call(call, index);

    if (!reply.end) this.finish(reply, promptTokens);
    else if (typeof reply.end === "object") this.fail(reply.end.error);
  }

  private async call({ name, input, id: scriptedId }: ReplyCall, index: number): Promise<void> {
    const id = scriptedId === null ? undefined : (scriptedId ?? defaultCallId(this.vendor, name, index));
    const json = serializeArguments(input);
    const send = (call: object) => this.delta({ tool_calls: [call] });
    if (this.vendor === "gemini") {
      const extra = index === 0 ? { google: { thought_signature: thoughtSignature(name) } } : undefined;
      await this.events.generate([json], () =>
        send({ id, type: "function", function: { name, arguments: json }, extra_content: extra }),
      );
      return;
    }
    send({ index, id, type: "function", function: { name, arguments: "" } });
    await this.events.generate(argumentPieces(json), (piece) =>
      send({ index, function: { arguments: piece } }),
    );
  }

  private finish(reply: Reply, promptTokens: number): void {
    const endsInCalls = Boolean(reply.calls?.length) && this.vendor !== "gemini";
    this.delta({}, reply.finish ?? (endsInCalls ? "tool_calls" : "stop"));
    if (this.prompt.wantsUsage || ALWAYS_REPORT_USAGE.includes(this.vendor)) {
      const { outputTokens } = this.events;
      const usage = {
        prompt_tokens: promptTokens,
        completion_tokens: outputTokens,
        total_tokens: promptTokens + outputTokens,
      };
      this.chunk([], { usage });
    }
    this.events.line("data: [DONE]");
  }

  private fail({ code, message, type = "server_error" }: StreamError): void {
    if (this.vendor === "openrouter") {
      this.chunk([{ index: 0, delta: { content: "" }, finish_reason: "error" }], {
        error: { code, message },
      });
    } else {
      this.events.data({ error: { message, type, param: null, code } });
    }
  }

  private delta(delta: object, finishReason: string | null = null): void {
    this.chunk([{ index: 0, delta, finish_reason: finishReason }]);
  }

  private chunk(choices: object[], extra?: object): void {
    const { id, created } = this;
    this.events.data({
      id,
      object: "chat.completion.chunk",
      created,
      model: this.prompt.model,
      choices,
      ...extra,
    });
  }
}
