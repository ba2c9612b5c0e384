import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Client } from "../support/client";
import { type SmtpServer, startSmtpServer } from "../support/smtp-server";
import { Desk } from "./desk";
import { APIS, call, type Talk } from "./talk";

const desk = new Desk();
let bob: Client;
let smtp: SmtpServer;

beforeAll(async () => {
  bob = await desk.office.addUser("Bob Ray");
  smtp = await startSmtpServer();
});
afterAll(() => smtp.close());

const toBob = (content: string) => call("send_message", { to_user: "Bob", content });

async function draft(talk: Talk, content: string) {
  const { actions, ending } = await talk.say("Write to Bob", toBob(content));
  expect(ending?.state).toBe("waiting");
  return actions[0]!;
}

/** Providers cache by prefix, and a result that changed would make the model's earlier words a lie. */
function expectHistoryOnlyGrew({ requests }: Talk) {
  const bodies = requests.map(({ body }) => JSON.stringify([body.tools, body.messages ?? body.input]));
  for (const [index, body] of bodies.slice(0, -1).entries())
    expect(bodies[index + 1]!.slice(0, body.length - 2)).toBe(body.slice(0, -2));
}

describe.each(APIS)("cards over %s", (api) => {
  beforeAll(() =>
    desk.connect({
      settings: { api },
      env: { DESKHAND_SMTP_URL: smtp.url, DESKHAND_MAIL_FROM: "desk@example.com" },
    }),
  );

  it("goes on after an approval, and never runs it again", async () => {
    const talk = desk.talk();
    const card = await draft(talk, `approved${api}`);
    expect(talk.requests).toHaveLength(1);
    await desk.ann.approve(card);
    expect(await desk.ann.follow(talk.id)).toMatchObject({ text: "OK.", actions: [{ state: "succeeded" }] });
    expect(talk.last.results[0]).toMatch(/^Done.*accepted for bob@example.com/s);

    await talk.say("Tomorrow?", call("query_calendar", { start_date: "tomorrow" }));
    expect(talk.last.lastUserText).not.toContain("Update");
    expect(await desk.ann.approve(card)).toMatchObject({
      status: 200,
      data: { action: { state: "succeeded" } },
    });
    expect(await desk.inbox(`approved${api}`, bob)).toHaveLength(1);
    expectHistoryOnlyGrew(talk);
  });

  it("tells the model what was sent after an edit", async () => {
    const talk = desk.talk();
    const { id, revision } = await draft(talk, "Meet at three");
    const edited = await desk.ann.decide(id, "edit", {
      revision,
      input: { to_user: "Bob", content: "Meet at four" },
    });
    await desk.ann.approve(edited.data.action);
    expect((await desk.ann.follow(talk.id)).text).toBe("OK.");
    expect(talk.last.results[0]).toMatch(/^Done.*edited.*Meet at four/s);
  });

  it("passes on the reason for a refusal, which a repeat of the call does not undo", async () => {
    const talk = desk.talk();
    const { id } = await draft(talk, `declined${api}`);
    talk.will(toBob(`declined${api}`));
    await desk.ann.decide(id, "decline", { reason: "Too blunt" });
    expect(await desk.ann.follow(talk.id)).toMatchObject({
      actions: [{ id }, { id }],
      ending: { state: "done" },
    });
    expect(talk.last.results).toEqual([
      expect.stringMatching(/^Declined.*Too blunt/s),
      expect.stringMatching(/did not run again.*Declined/s),
    ]);
    expect(await desk.inbox(`declined${api}`, bob)).toEqual([]);
  });

  it("waits for the last card of a step", async () => {
    const talk = desk.talk();
    const { actions } = await talk.say("Two notes", {
      calls: [...toBob("One").calls!, ...toBob("Two").calls!],
    });
    await desk.ann.approve(actions[0]!);
    expect((await desk.ann.chat(talk.id)).state).toBe("waiting");
    await desk.ann.decide(actions[1]!.id, "decline");
    await desk.ann.follow(talk.id);
    expect(talk.last.results).toEqual([expect.stringMatching(/^Done/), expect.stringMatching(/^Declined/)]);
  });

  it("replaces a card that the user typed past", async () => {
    const talk = desk.talk();
    const long = await draft(talk, "A long draft");
    const short = (await talk.say("Make it shorter", toBob("Short"))).actions[0]!;
    expect(talk.last.messages[2]!.text).toMatch(/^Not sent/);
    expect((await desk.ann.approve(long)).status).toBe(409);
    await desk.ann.approve(short);
    expect((await desk.ann.follow(talk.id)).text).toBe("OK.");
    await talk.say("Thanks");
    expect(talk.last.lastUserText).toMatch(/a newer card replaced it.*A long draft/s);
    expectHistoryOnlyGrew(talk);
  });

  it("reports a late approval and an undo once, with the next message", async () => {
    const talk = desk.talk();
    const task = (await talk.say("Task", call("create_task", { title: "Soon undone" }))).actions[0]!;
    const card = await draft(talk, "Approved late");
    await talk.say("Something else");
    await desk.ann.approve(card);
    await desk.ann.decide(task.id, "undo");
    expect((await desk.ann.chat(talk.id)).state).toBe("idle");
    await talk.say("Where are we?");
    expect(talk.last.lastUserText).toMatch(/send_message call. Done.*Approved late/s);
    expect(talk.last.lastUserText).toMatch(/create_task call. Done, and then undone.*Soon undone/s);
    await talk.say("And now?");
    expect(talk.last.lastUserText).not.toContain("Update");
    expectHistoryOnlyGrew(talk);
  });

  it("sends one copy when the outcome is unknown and the model tries again", async () => {
    const content = `Offer over ${api}`;
    const mail = call("send_message", { to_user: "client@example.org", subject: "Offer", content });
    const talk = desk.talk();
    const card = (await talk.say("Send the offer", mail)).actions[0]!;
    smtp.behave({ dropAt: "after-dot" });
    talk.will(mail);
    await desk.ann.approve(card);
    expect((await desk.ann.follow(talk.id)).actions).toMatchObject([{ state: "unknown" }, { id: card.id }]);
    expect(talk.last.results).toEqual([
      expect.stringMatching(/^Outcome unknown/),
      expect.stringContaining("Outcome unknown"),
    ]);

    const { actions } = await talk.say("Send it again", mail);
    expect(actions).toMatchObject([{ state: "pending", duplicate_of: { certain: false } }]);
    expect(smtp.received.filter(({ text }) => text.includes(content))).toHaveLength(1);
  });
});
