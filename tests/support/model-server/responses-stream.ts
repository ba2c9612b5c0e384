import { argumentPieces, fillOptionalFields, serializeArguments } from "./call-arguments";
import type { EventStream } from "./event-stream";
import { newId } from "./ids";
import type { Item, ReasoningItem, ResponsesMemory, ResponsesPrompt } from "./responses-request";
import type { Reply, ReplyCall, StreamError } from "./types";

const INCOMPLETE_REASONS = { length: "max_output_tokens", content_filter: "content_filter" };

/** Writes one reply as Responses events. */
export class ResponsesStream {
  private readonly id = newId("resp_");
  private readonly createdAt = Math.floor(Date.now() / 1000);
  private readonly output: object[] = [];
  private sequence = 0;
  /** The reasoning that must accompany this reply's calls when they come back. */
  private returnableReasoning: ReasoningItem | undefined;

  constructor(
    private readonly events: EventStream,
    private readonly prompt: ResponsesPrompt,
    private readonly memory: ResponsesMemory,
  ) {}

  async write(reply: Reply, promptTokens: number): Promise<void> {
    this.lifecycle("created", { status: "in_progress" });
    this.lifecycle("in_progress", { status: "in_progress" });
    if (reply.reasoning !== undefined) await this.reasoning(reply.reasoning);
    if (reply.text) await this.message(reply.text, Boolean(reply.end) && !reply.calls?.length);
    for (const call of reply.calls ?? []) await this.call(call);

    if (!reply.end) this.finish(reply.finish, promptTokens);
    else if (typeof reply.end === "object") this.fail(reply.end.error);
  }

  private async reasoning(text: string): Promise<void> {
    const id = newId("rs_");
    const place = { ...this.open({ id, type: "reasoning", summary: [] }), summary_index: 0 };
    const part = { type: "summary_text", text };
    if (text) {
      this.emit("response.reasoning_summary_part.added", { ...place, part: { ...part, text: "" } });
      await this.events.generate(text, (delta) =>
        this.emit("response.reasoning_summary_text.delta", { ...place, delta }),
      );
      this.emit("response.reasoning_summary_text.done", { ...place, text });
      this.emit("response.reasoning_summary_part.done", { ...place, part });
    }
    const encrypted = this.prompt.wantsEncryptedReasoning ? newId("gAAAAA") : undefined;
    const item: ReasoningItem = {
      type: "reasoning",
      id,
      summary: text ? [part] : [],
      encrypted_content: encrypted,
    };
    if (encrypted || this.prompt.store) this.returnableReasoning = item;
    this.complete(id, item);
  }

  private async message(source: Reply["text"], breaksOff: boolean): Promise<void> {
    const id = newId("msg_");
    const opened = this.open({ id, type: "message", status: "in_progress", role: "assistant", content: [] });
    const place = { ...opened, content_index: 0 };
    const part = { type: "output_text", annotations: [], text: "" };
    this.emit("response.content_part.added", { ...place, part });
    await this.events.generate(source, (delta) => {
      part.text += delta;
      this.emit("response.output_text.delta", {
        item_id: id,
        output_index: place.output_index,
        content_index: 0,
        delta,
      });
    });
    if (breaksOff) return;
    this.emit("response.output_text.done", { ...place, text: part.text });
    this.emit("response.content_part.done", { ...place, part });
    this.complete(id, { type: "message", role: "assistant", content: [part] });
  }

  private async call({ name, input, id: scriptedId }: ReplyCall): Promise<void> {
    const id = newId("fc_");
    // Every Responses call has a call_id, so the nearest thing to a missing one is an empty one.
    const callId = scriptedId === null ? "" : (scriptedId ?? newId("call_"));
    const tool = this.prompt.tools.find((candidate) => candidate.name === name);
    const strictByDefault = typeof tool?.strict !== "boolean";
    const json = serializeArguments(strictByDefault ? fillOptionalFields(input, tool?.parameters) : input);
    if (this.returnableReasoning) this.memory.reasoningByCallId.set(callId, this.returnableReasoning);
    else this.memory.reasoningByCallId.delete(callId);

    const item = { type: "function_call", call_id: callId, name, arguments: json } as const;
    const place = this.open({ id, ...item, status: "in_progress", arguments: "" });
    await this.events.generate(argumentPieces(json), (delta) =>
      this.emit("response.function_call_arguments.delta", { ...place, delta }),
    );
    this.emit("response.function_call_arguments.done", { ...place, arguments: json });
    this.complete(id, item);
  }

  private finish(reason: Reply["finish"], promptTokens: number): void {
    const { outputTokens } = this.events;
    const status = reason ? "incomplete" : "completed";
    this.lifecycle(status, {
      status,
      incomplete_details: reason ? { reason: INCOMPLETE_REASONS[reason] } : null,
      usage: {
        input_tokens: promptTokens,
        input_tokens_details: { cached_tokens: 0 },
        output_tokens: outputTokens,
        output_tokens_details: { reasoning_tokens: 0 },
        total_tokens: promptTokens + outputTokens,
      },
    });
  }

  private fail({ code, message, type = String(code) }: StreamError): void {
    const error = { code: String(code), message };
    this.emit("error", { error: { type, ...error, param: null } });
    this.lifecycle("failed", { status: "failed", error });
  }

  private open(item: { id: string } & Record<string, unknown>): { item_id: string; output_index: number } {
    const outputIndex = this.output.length;
    this.emit("response.output_item.added", { output_index: outputIndex, item });
    return { item_id: item.id, output_index: outputIndex };
  }

  private complete(id: string, item: Item): void {
    const completed = { id, status: "completed", ...item };
    this.emit("response.output_item.done", { output_index: this.output.length, item: completed });
    this.output.push(completed);
    if (this.prompt.store) this.memory.storedItems.set(id, item);
  }

  private lifecycle(stage: string, fields: object): void {
    const { id, output, createdAt } = this;
    const { model, store } = this.prompt;
    const response = {
      id,
      object: "response",
      created_at: createdAt,
      model,
      store,
      output,
      error: null,
      usage: null,
    };
    this.emit(`response.${stage}`, { response: { ...response, ...fields } });
  }

  private emit(type: string, fields: object): void {
    this.events.event(type, { type, sequence_number: this.sequence++, ...fields });
  }
}
