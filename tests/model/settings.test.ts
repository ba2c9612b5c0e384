import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { resolveEndpoint } from "@/lib/models/endpoint";
import type { ModelForm } from "@/lib/models/model-settings";
import type { ModelConfig } from "@/lib/platform/config/schema";
import { outOfQuota, overloaded, type Reply, type Script, toolsNeedJinja } from "../support/model-server";
import { Desk } from "./desk";
import { openOffice, startModel } from "./in-process";
import { APIS, call } from "./talk";

const KEY = "sk-very-secret-0123456789";
const BLANK: ModelForm = {
  provider: "custom",
  base_url: "",
  api_key: "",
  name: "local",
  api: "",
  context_tokens: "",
};
const DOOR = call("get_door_code", { room: "library" });
const behaves: Script = ({ results }) =>
  results.length > 0 ? { text: results[0] } : { ...DOOR, reasoning: "Look it up" };
const echoesKey: Reply = {
  httpError: { status: 401, body: { error: { message: `Incorrect API key provided: ${KEY}` } } },
};

describe("Test", () => {
  const desk = new Desk();
  beforeAll(() =>
    desk.connect({ mock: { apiKey: KEY, models: ["local", "gpt-5.6"] }, settings: { api_key: KEY } }),
  );
  const test = (form: Partial<ModelForm> = {}, client = desk.ann) =>
    client.request("POST", "/settings/model/test", { ...BLANK, base_url: desk.model.url, ...form });

  it.each<Partial<ModelForm>>([{ api: "chat" }, { api: "responses", name: "gpt-5.6" }])(
    "passes after a round trip with %j",
    async (form) => {
      desk.model.script(behaves);
      expect(await test(form)).toMatchObject({ status: 200, ok: true });
      expect(desk.model.requests.splice(0)).toMatchObject([{ api: form.api }, { results: { length: 1 } }]);
    },
  );

  describe.each(APIS)("over %s", (api) => {
    it.each<[string, Script, RegExp]>([
      ["an empty quota", () => outOfQuota, /quota or credit.*It said: You exceeded/s],
      ["a busy server", () => overloaded, /busy/],
      ["a server without tools", () => toolsNeedJinja, /does not take tools/],
      ["a model that calls nothing", () => ({ text: "No idea." }), /did not call the test tool/],
      ["a call as text", () => ({ text: '<tool_call>{"name":"get_door_code"}' }), /as plain text/],
      ["an ignored result", ({ results }) => (results[0] ? { text: "Hm." } : DOOR), /did not use its result/],
      ["a broken stream", () => ({ end: "drop" }), /broke off/],
      [
        "JSON in place of a stream",
        () => ({ httpError: { status: 200, body: { error: "Unexpected endpoint" } } }),
        /base URL/,
      ],
      ["a key that is echoed", () => echoesKey, /refused the API key.*provided: \[key\]$/s],
    ])("names %s", async (_, script, message) => {
      desk.model.script(script);
      expect(await test({ api })).toMatchObject({
        status: 502,
        error: { message: expect.stringMatching(message) },
      });
    });
  });

  it.each<[string, (url: string) => Partial<ModelForm>, RegExp]>([
    ["key", () => ({ api_key: "sk-wrong" }), /refused the API key/],
    ["model", () => ({ name: "nonesuch" }), /no model "nonesuch"/],
    ["path", (url) => ({ base_url: url.replace("/v1", "") }), /usually ends in \/v1/],
  ])("names a wrong %s", async (_, form, message) => {
    expect((await test(form(desk.model.url))).error.message).toMatch(message);
    expect(desk.takeRefusals()).toHaveLength(1);
  });

  it("never repeats a password that was typed into the address", async () => {
    const { error } = await test({ base_url: desk.model.url.replace("//", "//ann:hunter2@") });
    expect(error.message).toMatch(/^(?!.*hunter2).*credentials/s);
  });

  it.each<Partial<ModelForm>>([
    { base_url: "" },
    { base_url: "not an address" },
    { context_tokens: "12" },
    { api_key: "two words" },
  ])("refuses the form %j", async (form) =>
    expect(await test(form)).toMatchObject({
      status: 400,
      error: { field: expect.stringContaining(Object.keys(form)[0]!) },
    }),
  );

  it("is for administrators", async () => {
    expect((await test({}, await desk.office.addUser("Bob Ray"))).status).toBe(403);
  });
});

describe("a saved key", () => {
  it("outlives a restart, and shows nowhere: not on disk, in the log, in an error or on the page", async () => {
    const [model, office] = [await startModel({ apiKey: KEY }), await openOffice({})];
    await office.runtime.modelSettings.save({ ...BLANK, base_url: model.url, api_key: KEY });
    await office.runtime.modelSettings.save({ ...office.runtime.modelSettings.view().form, name: "other" });
    await office.restart();
    const turn = await office.talk().say("Hello", echoesKey);
    expect(turn.ending?.problem?.message).toContain("refused the API key");

    const view = office.runtime.modelSettings.view();
    expect(view).toMatchObject({ hasKey: true, form: { name: "other" } });
    const disk = readdirSync(office.dataDir, { recursive: true, encoding: "utf8" })
      .filter((path) => /\.(db|log|key)/.test(path))
      .map((path) => readFileSync(join(office.dataDir, path), "latin1"))
      .join();
    expect(disk).toContain("provided: [key]");
    expect((disk + JSON.stringify([view, turn])).includes(KEY)).toBe(false);
  });

  it.each(APIS)("does not follow a changed address, over %s", async (api) => {
    const [first, second] = [await startModel({ apiKey: KEY }), await startModel({ apiKey: KEY })];
    const office = await openOffice({});
    const { modelSettings } = office.runtime;
    await modelSettings.save({ ...BLANK, api, base_url: first.url, api_key: KEY });
    const moved = { ...BLANK, api, base_url: second.url };
    await expect(modelSettings.test(moved)).rejects.toThrow("refused the API key");
    await modelSettings.save(moved);
    expect((await office.talk().say("Hello")).ending?.problem?.message).toContain("refused the API key");
    expect(second.refusals.splice(0)).toHaveLength(2);
    expect(modelSettings.view().hasKey).toBe(false);
  });

  it("does not follow a redirect", async () => {
    const [first, second] = [await startModel(), await startModel()];
    const office = await openOffice({
      provider: "azure",
      base_url: first.url,
      api_key: KEY,
      name: "deployment",
    });
    const headers = { location: `${second.url}/responses` };
    const { ending } = await office.talk().say("Hello", { httpError: { status: 307, body: "", headers } });
    expect(second.requests).toEqual([]);
    expect(ending?.problem?.message).toContain("base URL");
  });
});

// Only resolved, never called.
it.each<[Partial<ModelConfig>, object | null]>([
  [{}, null],
  [{ api_key: KEY }, { provider: "openai", api: "responses" }],
  [
    { api_key: KEY, api: "chat" },
    { provider: "openai", api: "chat" },
  ],
  [{ base_url: "https://api.openai.com/v1/" }, { provider: "openai", api: "responses" }],
  [
    { base_url: "https://api.deepseek.com/v1/chat/completions" },
    { provider: "deepseek", api: "chat", baseUrl: "https://api.deepseek.com/v1" },
  ],
  [{ base_url: "http://localhost:11434/v1" }, { provider: "ollama", api: "chat", contextTokens: 4096 }],
  [
    { provider: "openai", base_url: "https://proxy.example/v1" },
    { provider: "custom", api: "chat" },
  ],
])("resolves %j", (config, expected) => {
  expect({ endpoint: resolveEndpoint({ ...config, silence_seconds: 120 }) }).toMatchObject({
    endpoint: expected,
  });
});
