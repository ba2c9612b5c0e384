import type { ServerResponse } from "node:http";
import { setTimeout as delay } from "node:timers/promises";
import { textTokens } from "./tokens";
import type { Reply } from "./types";

/** A broken fetch body discards what is still unread, so the client gets a moment to read first. */
const DROP_GRACE_MS = 50;

/** A server-sent event stream that also counts the tokens generated into it. */
export class EventStream {
  private generated = 0;

  constructor(private readonly response: ServerResponse) {
    response.writeHead(200, {
      "content-type": "text/event-stream; charset=utf-8",
      "cache-control": "no-cache",
    });
  }

  get outputTokens(): number {
    return Math.ceil(this.generated);
  }

  data(payload: object): void {
    this.line(`data: ${JSON.stringify(payload)}`);
  }

  event(name: string, payload: object): void {
    this.line(`event: ${name}\ndata: ${JSON.stringify(payload)}`);
  }

  line(text: string): void {
    this.response.write(`${text}\n\n`);
  }

  /** Passes each piece to `send`, no faster than the client reads, until the client hangs up. */
  async generate(source: Reply["text"], send: (piece: string) => void): Promise<void> {
    for await (const piece of typeof source === "string" ? words(source) : (source ?? [])) {
      if (this.response.destroyed) return;
      this.generated += textTokens(piece);
      send(piece);
      if (this.response.writableNeedDrain) await this.drained();
    }
  }

  async close(end: Reply["end"]): Promise<void> {
    if (end === "drop") {
      await delay(DROP_GRACE_MS);
      this.response.destroy();
    } else {
      this.response.end();
    }
  }

  private drained(): Promise<void> {
    return new Promise((resolve) => {
      const resume = () => {
        this.response.off("drain", resume).off("close", resume);
        resolve();
      };
      this.response.on("drain", resume).on("close", resume);
    });
  }
}

/** Chinese has no spaces, so each of its characters counts as a word. */
function words(text: string): string[] {
  return text.match(/\s*(?:\p{Script=Han}|[^\s\p{Script=Han}]+)|\s+/gu) ?? [];
}
