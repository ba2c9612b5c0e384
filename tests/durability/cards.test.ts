import { randomUUID } from "node:crypto";
import { afterEach, beforeEach, expect, test } from "vitest";
import { readTurn } from "../support/client";
import { type ModelServer, startModelServer } from "../support/model-server";
import { type SmtpServer, startSmtpServer } from "../support/smtp-server";
import { DAY_MS, type Desk, makeFolder, openDesk } from "./desk";
import { deferred, errand, LAST_WORDS } from "./stage";

const START = Date.parse("2030-03-04T09:00:00Z");

let smtp: SmtpServer;
let model: ModelServer;
let folder: ReturnType<typeof makeFolder>;
let desk: Desk;
let elapsed: number;
let chatId: string;

function open() {
  const config = {
    model: { base_url: model.url, api_key: "test", name: "scripted" },
    mail: { smtp_url: smtp.url },
  };
  return openDesk(folder.path, config, { now: () => new Date(START + elapsed) });
}

async function restartAfter(ms: number): Promise<void> {
  await desk.close();
  elapsed += ms;
  desk = await open();
  await desk.recover();
}

const say = async (text: string) =>
  readTurn(new Response(await desk.turns.post(desk.alice, chatId, { id: randomUUID(), text })));
const follow = async () => readTurn(new Response(await desk.turns.watch(desk.alice.user, chatId)));
const chatState = async () => (await desk.chats.get(desk.alice.user, chatId)).state;

beforeEach(async () => {
  [smtp, model] = await Promise.all([startSmtpServer(), startModelServer()]);
  model.script(errand);
  [folder, elapsed, chatId] = [makeFolder(), 0, randomUUID()];
  desk = await open();
});

afterEach(async () => {
  await Promise.all([smtp.close(), model.close()]);
  await desk.close();
  folder.remove();
});

test("a card outlives a restart, and approving it a day later continues the turn", async () => {
  const card = (await say("mark-a")).actions[1]!;
  await restartAfter(DAY_MS);
  expect(await chatState()).toBe("waiting");
  expect(await desk.decisions.get(desk.alice, card.id)).toEqual(card);

  await desk.decisions.approve(desk.alice, card.id, card.revision);

  expect(await follow()).toMatchObject({ text: LAST_WORDS, ending: { state: "done" } });
  expect(smtp.received.map(({ text }) => text.trim())).toEqual([card.preview.body]);
  expect(model.requests).toHaveLength(3);
});

test("a card expires at 7 days, which ends its turn without the model, and can be made again", async () => {
  const card = (await say("mark-a")).actions[1]!;
  await restartAfter(7 * DAY_MS - 1);
  expect(await chatState()).toBe("waiting");
  await restartAfter(1);
  expect(await chatState()).toBe("idle");

  await expect(desk.decisions.approve(desk.alice, card.id, 1)).rejects.toThrow("expired after 7 days");
  const again = await desk.decisions.resend(desk.alice, card.id);
  expect(again).toMatchObject({ state: "pending", preview: card.preview });
  await desk.platform.jobs.drain();
  expect(smtp.received).toEqual([]);
  expect(model.requests).toHaveLength(2);
});

test("an old card is refused even if no recovery has expired it yet", async () => {
  const card = (await say("mark-a")).actions[1]!;
  elapsed = 7 * DAY_MS;

  await expect(desk.decisions.approve(desk.alice, card.id, 1)).rejects.toThrow("expired after 7 days");
  expect(await chatState()).toBe("idle");
});

test("a turn waits for its open card first, and then for every send under way", async () => {
  const mail = (content: string) => ({
    name: "send_message",
    input: { to_user: "guest@example.org", content },
  });
  model.script(({ results }) =>
    results.length > 0 ? { text: LAST_WORDS } : { calls: [mail("One"), mail("Two")] },
  );
  const cards = (await say("Send both")).actions;
  // Stop and Retry bring the turn back while one send is under way and the other card is still open.
  const held = [deferred(), deferred()];
  await desk.turns.stop(desk.alice.user, chatId);
  smtp.behave({ holdAfterDot: held[0]!.promise });
  await desk.decisions.approve(desk.alice, cards[0]!.id, 1);
  await smtp.waitFor(1);
  const [message] = (await desk.chats.get(desk.alice.user, chatId)).messages;
  await desk.turns.retry(desk.alice, chatId, message!.id);
  expect((await follow()).ending?.state).toBe("waiting");
  smtp.behave({ holdAfterDot: held[1]!.promise });
  await desk.decisions.approve(desk.alice, cards[1]!.id, 1);
  await smtp.waitFor(2);

  held[0]!.resolve();
  while ((await desk.decisions.get(desk.alice, cards[0]!.id)).state === "running")
    await desk.platform.events.next(cards[0]!.id);
  held[1]!.resolve();
  await desk.platform.jobs.drain();

  expect(model.requests.at(-1)!.results).toEqual([
    expect.stringMatching(/^Done/),
    expect.stringMatching(/^Done/),
  ]);
});

test("a message accepted while the server is stopping is answered after the next start", async () => {
  model.script(() => ({ text: LAST_WORDS }));
  desk.platform.jobs.close();
  await (await desk.turns.post(desk.alice, chatId, { id: randomUUID(), text: "Hello" })).cancel();
  await restartAfter(0);
  await desk.platform.jobs.drain();

  expect(await chatState()).toBe("idle");
  expect((await follow()).text).toBe(LAST_WORDS);
});
