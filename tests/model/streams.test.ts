import { randomUUID } from "node:crypto";
import {
  parseJsonEventStream,
  readUIMessageStream,
  type UIMessage,
  type UIMessageChunk,
  uiMessageChunkSchema,
  validateUIMessages,
} from "ai";
import { beforeAll, describe, expect, it } from "vitest";
import { chunksOf, readTurn } from "../support/client";
import { outOfQuota, rateLimited, type Reply } from "../support/model-server";
import { Desk } from "./desk";
import { APIS, call, gate, stallAfter } from "./talk";

const desk = new Desk();
const WORDS = Array.from({ length: 200 }, (_, index) => `w${index + 1} `);

/** Reads until this text has come, then hangs up as a reload would. */
async function leaveAt(response: Response, text: string) {
  let seen = "";
  for await (const chunk of chunksOf(response)) {
    if (chunk.type === "text-delta" && (seen += chunk.delta).includes(text)) return;
  }
  throw new Error(`The stream ended before "${text}"`);
}

async function readWithSdk(response: Response) {
  const stream = parseJsonEventStream({ stream: response.body!, schema: uiMessageChunkSchema }).pipeThrough(
    new TransformStream({
      transform(result, controller: TransformStreamDefaultController<UIMessageChunk>) {
        if (!result.success) throw result.error;
        controller.enqueue(result.value);
      },
    }),
  );
  const errors: string[] = [];
  let message: UIMessage | undefined;
  for await (message of readUIMessageStream({
    stream,
    onError: (error) => errors.push((error as Error).message),
  }));
  return { message: message!, errors };
}

describe.each(APIS)("streams over %s", (api) => {
  beforeAll(() => desk.connect({ settings: { api } }));

  it("gives whoever rejoins at word 80 all 200, from one request", async () => {
    const rest = gate();
    const text = (async function* () {
      yield* WORDS.slice(0, 80);
      await rest.opened;
      yield* WORDS.slice(80);
    })();
    const talk = desk.talk().will({ text });
    const messageId = randomUUID();
    await leaveAt(await talk.post("Count", messageId), "w80");
    const rejoined = [
      await desk.ann.fetch("GET", `/chats/${talk.id}/stream`),
      await talk.post("Count", messageId),
    ];
    rest.open();
    for (const response of rejoined) expect((await readTurn(response)).text).toBe(WORDS.join(""));
    expect(talk.requests).toHaveLength(1);
    expect(Object.fromEntries(rejoined[0]!.headers)).toMatchObject({ "x-accel-buffering": "no" });
    expect(rejoined[0]!.headers.get("content-encoding") ?? "identity").toMatch(/identity|none/);
  });

  it("stops after a reload, hangs up on the model and keeps the text", async () => {
    const talk = desk.talk().will(stallAfter("So far"));
    await leaveAt(await talk.post("Go"), "So far");
    await desk.ann.request("POST", `/chats/${talk.id}/stop`, {});
    await talk.last.closed;
    expect(await desk.ann.follow(talk.id)).toMatchObject({ text: "So far", ending: { state: "stopped" } });
    expect((await talk.say("Hello")).text).toBe("OK.");
  });

  it("stops while waiting out a rate limit", async () => {
    const talk = desk.talk().will(rateLimited(59));
    for await (const { type } of chunksOf(await talk.post("Go"))) if (type === "data-wait") break;
    await desk.ann.request("POST", `/chats/${talk.id}/stop`, {});
    expect((await desk.ann.follow(talk.id)).ending?.state).toBe("stopped");
    expect(talk.requests).toHaveLength(1);
  });

  it("makes a message sent meanwhile wait its turn", async () => {
    const answer = gate();
    const talk = desk.talk().will(() => answer.opened.then(() => ({ text: "First answer" })));
    const responses = [await talk.post("First"), await talk.post("Second")];
    answer.open();
    expect(await Promise.all(responses.map(readTurn))).toMatchObject([
      { text: "First answer" },
      { text: "OK." },
    ]);
    expect(talk.requests.map(({ messages }) => messages.length)).toEqual([1, 3]);
    expect(talk.last.messages[1]!.text).toBe("First answer");
  });

  it("lets an edit replace a turn that did nothing, and keeps the notes that it carried", async () => {
    const talk = desk.talk();
    const [acted, mistyped] = [randomUUID(), randomUUID()];
    const edit = async (replaces: string, text: string, id = randomUUID()) =>
      readTurn(
        await desk.ann.fetch("POST", `/chats/${talk.id}/messages`, {
          id,
          text: `${text} ${talk.id}`,
          replaces,
        }),
      );
    const { actions } = await readTurn(
      await talk.will(call("create_task", { title: "Then undone" })).post("Task", acted),
    );
    await desk.ann.decide(actions[0]!.id, "undo");
    await edit(acted, "Mistyped", mistyped);
    await edit(mistyped, "Corrected");
    expect(talk.last.messages.filter(({ role }) => role === "user")).toMatchObject([
      { text: expect.stringContaining("Task") },
      { text: expect.stringMatching(/undone by the user.*Corrected/s) },
    ]);
  });

  it.each<[string, Reply[], parts: string[]]>([
    [
      "reasoning, a call and text",
      [{ ...call("list_tasks"), reasoning: "Hmm", text: "Looking." }],
      ["reasoning", "text", "tool-list_tasks", "text"],
    ],
    ["a card", [call("send_message", { to_user: "me", content: "Hi" })], ["tool-send_message"]],
    [
      "broken and unknown calls",
      [call("list_tasks", "{"), call("no such")],
      ["tool-list_tasks", "tool-no such", "text"],
    ],
    ["retracted text", [{ text: "Hmm </think> Yes" }], ["reasoning", "text"]],
    ["a second attempt", [{ reasoning: "Hmm", end: "truncate" }], ["text"]],
    ["half an answer", [{ text: "Half", end: "truncate" }], ["text"]],
    ["no answer", [outOfQuota], []],
  ])("gives the AI SDK's own readers %s", async (_, replies, parts) => {
    const talk = desk.talk().will(...replies);
    const live = await readWithSdk(await talk.post("Go"));
    const replayed = await readWithSdk(await desk.ann.fetch("GET", `/chats/${talk.id}/stream`));
    const { messages } = await desk.ann.chat(talk.id);
    const problem = messages[1]!.metadata!.problem;
    expect([live.errors, replayed.errors]).toEqual(Array(2).fill(problem ? [problem.message] : []));
    const stored = (await validateUIMessages({ messages }))[1]!;
    for (const { id, parts: found } of [replayed.message, stored]) {
      expect(id).toBe(live.message.id);
      expect(found.map(({ type }) => type).filter((type) => type !== "step-start")).toEqual(parts);
    }
  });
});
