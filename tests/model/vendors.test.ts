import { expect, it } from "vitest";
import type { Reply, Vendor } from "../support/model-server";
import { Desk } from "./desk";
import { call, type Talk } from "./talk";

const desk = new Desk();
const AGENDA = call("query_calendar", { start_date: "today" });
const TWO_CALLS: Reply = {
  calls: [...AGENDA.calls!, { name: "list_tasks", input: {} }],
  reasoning: "Look first",
};

/** Calls with and without reasoning in two turns, then a call that basic mode made and no model signed. */
async function converse(talk: Talk) {
  for (const question of ["Today?", "And now?"]) {
    const turn = await talk.say(question, TWO_CALLS, AGENDA, { text: "Free.", reasoning: "Nothing there" });
    expect(turn).toMatchObject({ text: "Free.", outputs: [{ ok: true }, { ok: true }, { ok: true }] });
  }
  expect((await desk.ann.say("/execute_calculation 6*7", talk.id)).outputs).toMatchObject([{ ok: true }]);
  expect((await talk.say("Thanks")).text).toBe("OK.");
  return JSON.stringify(talk.last.body);
}

it.each<[Vendor, api: string, sentBack: string]>([
  ["gemini", "chat", Buffer.from("signed thought about query_calendar").toString("base64")],
  ["deepseek", "chat", '"reasoning_content":"Look first"'],
  ["kimi", "chat", '"id":"functions.list_tasks:1"'],
  ["qwen", "chat", '"reasoning_content":"Look first"'],
  ["openrouter", "chat", '"reasoning_content":"Look first"'],
  ["azure", "responses", '"encrypted_content":"gAAAAA'],
])("speaks to %s as it demands", async (vendor, api, sentBack) => {
  const name = vendor === "azure" ? "gpt-5.6" : "";
  await desk.connect({
    mock: { vendor, apiKey: "sk-vendor" },
    settings: { provider: vendor, api_key: "sk-vendor", name },
  });
  const talk = desk.talk();
  expect(await converse(talk)).toContain(sentBack);
  expect(talk.last.api).toBe(api);
});

it.each<[Vendor, name: string, refusal: RegExp]>([
  ["deepseek", "my-model", /reasoning_content/],
  ["gemini", "my-model", /thought_signature/],
  ["openai", "gpt-5.6", /use \/v1\/responses/],
])("learns from one refusal what %s wants behind an unknown address", async (vendor, name, refusal) => {
  await desk.connect({ mock: { vendor }, settings: { name } });
  await converse(desk.talk());
  expect(desk.takeRefusals()).toEqual([expect.stringMatching(refusal)]);
});

it("keeps to the API that the administrator chose", async () => {
  await desk.connect({ settings: { name: "gpt-5.6", api: "chat" } });
  expect((await desk.talk().say("Today?")).ending?.problem?.message).toMatch(/only over the Responses API/);
  expect(desk.takeRefusals()).toHaveLength(1);
});

it("passes over Azure's chunk of filter results, and drops reasoning for a server that refuses the field", async () => {
  await desk.connect({ mock: { vendor: "azure" } });
  const talk = desk.talk();
  const body = { error: { message: "property 'reasoning_content' is unsupported" } };
  expect((await talk.say("Today?", TWO_CALLS, { httpError: { status: 400, body } })).text).toBe("OK.");
  expect(talk.requests.map((request) => JSON.stringify(request.body).includes("Look first"))).toEqual([
    false,
    true,
    false,
  ]);
});

it("sends encrypted reasoning back after a restart, and never to another model", async () => {
  await desk.connect({ settings: { name: "gpt-5.6", api: "responses" } });
  const talk = desk.talk();
  await talk.say("Today?", { ...AGENDA, reasoning: "" }, TWO_CALLS);
  await talk.say("Stumble", { reasoning: "Lost", text: "Half", end: "drop" });
  await desk.restart();
  expect((await talk.say("Again")).text).toBe("OK.");
  expect(talk.last.body).toMatchObject({ store: false, include: ["reasoning.encrypted_content"] });
  expect(JSON.stringify(talk.last.body).match(/gAAAAA/g)).toHaveLength(2);
  expect(JSON.stringify(talk.last.body)).not.toContain("item_reference");

  await desk.connect({ mock: { vendor: "kimi" }, settings: { provider: "kimi" } });
  expect((await talk.say("And you?")).text).toBe("OK.");
  expect(JSON.stringify(talk.last.body)).not.toMatch(/gAAAAA|Look first/);
});
