import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { isForModel } from "@/lib/agent/toolbox";
import { toUser } from "@/lib/platform/auth/user";
import { openOffice, startModel } from "../model/in-process";
import { APIS, call } from "../model/talk";
import { readTurn } from "../support/client";
import { openConnectors, writePlugins } from "./desk";

test("a user tightens a tool for themselves, and an administrator for all", async () => {
  const office = await openConnectors({ tools: { delete_task: { enabled: false } } });
  const { toolSettings, platform, alice, callTool } = office.desk;
  const bo = toUser(
    await platform.db.user.create({
      data: { name: "Bo", email: "bo@example.com", timeZone: "UTC", locale: "en" },
    }),
  );
  const admin = { ...alice.user, isAdmin: true };
  await toolSettings.setOwn(bo, "create_task", "ask");
  await toolSettings.setOwn(bo, "list_tasks", "off");
  const user = toUser(await platform.db.user.findUniqueOrThrow({ where: { id: bo.id } }));
  const asBo = async (name: string, input = {}) =>
    (await callTool({ ...alice, user }, name, input)).error?.code;
  expect([await asBo("create_task", { title: "Call" }), await asBo("list_tasks")]).toEqual([
    "APPROVAL_REQUIRED",
    "AUTHORIZATION_ERROR",
  ]);
  expect((await office.call("create_task", { title: "Call" })).ok).toBe(true);

  await expect(toolSettings.setOwn(bo, "list_files", "ask")).rejects.toMatchObject({
    code: "VALIDATION_ERROR",
  });
  await expect(toolSettings.setForAll(bo, "list_files", { rule: "off" })).rejects.toMatchObject({
    code: "AUTHORIZATION_ERROR",
  });
  await toolSettings.setForAll(admin, "send_message", { rule: "on" });
  await toolSettings.setForAll(admin, "get_weather", { rule: "ask", timeoutSeconds: 7 });

  await office.call("execute_calculation", { expression: "1/0" });
  await office.call("execute_calculation", { expression: "1+1" });
  expect((await toolSettings.detail(admin, "execute_calculation"))!.calls).toMatchObject([
    { state: "succeeded" },
    { error: "VALIDATION_ERROR" },
  ]);
  expect((await toolSettings.detail(user, "execute_calculation"))!.calls).toEqual([]);
  expect((await toolSettings.detail(user, "create_task"))!.calls).toMatchObject([
    { state: "pending", surface: "http" },
  ]);

  // The file's other entries stay in force, also those added later.
  await office.restart({ tools: { delete_task: { enabled: false }, list_files: { enabled: false } } });
  const tools = Object.fromEntries(
    office.desk.toolSettings.view(admin).tools.map((tool) => [tool.name, tool]),
  );
  expect(tools).toMatchObject({
    ...{
      delete_task: { enabled: false },
      list_files: { enabled: false },
      send_message: { permission: "confirm" },
    },
    get_weather: { permission: "confirm", timeoutMs: 7000, retries: 2 },
  });
  expect((await office.send("get_weather", { place: "Paris" })).result).toMatchObject({ unit: "celsius" });
});

test("config.yaml may name an unknown tool only if a server or a broken plug-in could own it", async () => {
  const tools = { count_words: {}, mcp_wiki_save: { permission: "auto" } };
  const office = await openConnectors({ tools }, { "count.js": "export default {" });
  expect(office.log()).toContain("count_words");
  writePlugins(office.dataDir, {
    "count.js": `export default { name: "count_words", description: "Counts", run() {} }`,
  });
  await expect(
    office.restart({ tools: { ...tools, remove_task: { enabled: false } } }),
  ).rejects.toMatchObject({
    field: "tools.remove_task",
  });
});

test("an outside read that the user typed needs no card, whatever the chat holds", async () => {
  const { runtime, caller } = await openOffice({});
  const chat = randomUUID();
  const say = async (text: string) =>
    readTurn(new Response(await runtime.turns.post(caller, chat, { id: randomUUID(), text })));
  for (const text of [
    "What's the weather in Paris?",
    "What's the weather in Paris tomorrow?",
    "/get_weather Paris",
  ])
    expect((await say(text)).outputs).toMatchObject([{ ok: true }]);

  await runtime.toolSettings.setForAll(caller.user, "get_weather", { rule: "ask" });
  expect((await say("/get_weather Paris")).actions).toMatchObject([{ asked_because: "always" }]);
});

test.each(APIS)(
  "with every service set up, the built-in tools take under 20,000 bytes over %s",
  async (api) => {
    const model = await startModel();
    const settings = { base_url: model.url, api, context_tokens: 128_000 };
    const bare = await openOffice(settings);
    await bare.talk().say("Hello");
    for (const name of ["call_api", "post_api", "query_database"])
      expect(model.requests.at(-1)!.tools).not.toContain(name);

    const office = await openOffice(settings, [], {
      apis: { crm: { base_url: model.url, description: "Customers and their orders: /customers, /orders" } },
      databases: { shop: { url: "/shop.db", tables: ["orders", "customers"] } },
      channels: { ops: { kind: "slack", url: model.url } },
      mail: { smtp_url: "smtp://127.0.0.1" },
    });
    const talk = office.talk();
    await talk.say("Weather?", call("get_weather", { place: "Paris" }));
    const { body, tools } = model.requests.at(-1)!;
    expect(tools).toEqual(
      office.runtime.registry
        .enabled(office.user)
        .filter(isForModel)
        .map(({ name }) => name),
    );
    expect(tools).toEqual(expect.arrayContaining(["call_api", "post_api", "query_database", "get_weather"]));
    expect(Buffer.byteLength(JSON.stringify(body.tools))).toBeLessThan(20_000);
    // A step's input must be open to any field, also where the schema becomes a grammar.
    expect(JSON.stringify(body.tools)).toContain('"input":{"type":"object"}');

    // The answer was outside text, so the next question to an outside service waits.
    const { actions } = await talk.say("And the CRM?", call("call_api", { service: "crm" }));
    expect(actions).toMatchObject([{ state: "pending", asked_because: "outside-text" }]);
  },
);
