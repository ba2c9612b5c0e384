import { randomUUID } from "node:crypto";
import { type Client, readTurn } from "../support/client";
import type { ModelRequest, ModelServer, Reply, Script } from "../support/model-server";

export const APIS = ["chat", "responses"] as const;

export const call = (name: string, input: unknown = {}): Reply => ({ calls: [{ name, input }] });

export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

/** Writes these pieces, then nothing more until the client hangs up. */
export function stallAfter(...pieces: string[]): Script {
  return ({ closed }) => ({
    text: (async function* () {
      yield* pieces;
      await closed;
    })(),
  });
}

/** A dropped connection discards what is still unread, so it waits until the text has reached the page. */
function dropOnceShown(reply: Reply | Script, shown: Promise<void>): Reply | Script {
  if (typeof reply === "function" || reply.end !== "drop" || typeof reply.text !== "string") return reply;
  const { text } = reply;
  const held = (async function* () {
    yield text;
    await shown;
  })();
  return { ...reply, text: held };
}

const talks = new Map<string, Talk>();

/** Lets each chat have a script of its own, so that tests can share a server. */
export function followTalks(model: ModelServer): ModelServer {
  model.script((request) => talks.get(request.lastUserText.slice(-36))!.answer(request));
  return model;
}

/** One chat, seen from both ends. Its id ends each message, which is how the model knows it. */
export class Talk {
  readonly id = randomUUID();
  /** What reached the model. */
  readonly requests: ModelRequest[] = [];
  private replies: (Reply | Script)[] = [];

  constructor(private readonly client: Pick<Client, "post">) {
    talks.set(this.id, this);
  }

  get last() {
    return this.requests.at(-1)!;
  }

  /** The model's next replies. After them it says "OK." */
  will(...replies: (Reply | Script)[]) {
    this.replies = replies;
    return this;
  }

  post(text: string, messageId?: string) {
    return this.client.post(this.id, `${text} ${this.id}`, messageId);
  }

  async say(text: string, ...replies: (Reply | Script)[]) {
    const shown = gate();
    const response = await this.will(...replies.map((reply) => dropOnceShown(reply, shown.opened))).post(
      text,
    );
    const watcher = new TransformStream<Uint8Array, Uint8Array>({
      transform(bytes, controller) {
        if (Buffer.from(bytes).includes("text-delta")) shown.open();
        controller.enqueue(bytes);
      },
    });
    return readTurn(new Response(response.body!.pipeThrough(watcher), response));
  }

  answer(request: ModelRequest) {
    this.requests.push(request);
    const reply = this.replies.shift() ?? { text: "OK." };
    return typeof reply === "function" ? reply(request) : reply;
  }
}
