import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { understand } from "@/lib/agent/basic/understand";
import type { Weather } from "@/lib/office/connectors/weather/get-weather";
import {
  answerJson,
  type ApiServer,
  type Behaviour,
  drip,
  flood,
  startApiServer,
} from "../support/api-server";
import { weather } from "../support/weather-server";
import { openConnectors } from "./desk";

const KEY = 'sk/Live+Key="9f8&e7d6c5';
let api: ApiServer, elsewhere: ApiServer;
beforeAll(async () => void ([api, elsewhere] = await Promise.all([startApiServer(), startApiServer()])));
beforeEach(() => api.behave());
afterAll(() => Promise.all([api.close(), elsewhere.close()]));

const crm = (extra: object = {}) => ({ base_url: `${api.url}/v1`, key: KEY, ...extra });
const open = (config: object = {}) => openConnectors({ apis: { crm: crm() }, ...config });

test("the key travels as the administrator said, and a caller cannot replace it", async () => {
  const { call } = await open({
    apis: {
      bearer: crm(),
      header: crm({ key_in: "header", key_name: "X-Key" }),
      query: crm({ key_in: "query", key_name: "key" }),
      basic: crm({ key_in: "basic", key: "ann:secret" }),
    },
  });
  api.behave((response) =>
    response.setHeader("Link", '<https://x.test/?p=2>; rel="next"').end('{"id":12345678901234567891}'),
  );
  for (const service of ["bearer", "header", "query", "basic"]) {
    expect((await call("call_api", { service, path: "a%2Fb?key=mine", query: { q: "a&b" } })).data).toEqual({
      ...{ status: 200, body: { id: "12345678901234567891" }, next: "https://x.test/?p=2" },
    });
  }
  expect(api.received).toMatchObject([
    { url: "/v1/a%2Fb?key=mine&q=a%26b", headers: { authorization: `Bearer ${KEY}` } },
    { headers: { "x-key": KEY } },
    { url: `/v1/a%2Fb?key=${encodeURIComponent(KEY)}&q=a%26b` },
    { headers: { authorization: `Basic ${btoa("ann:secret")}` } },
  ]);
});

test("no path, query or redirect leaves the base URL", async () => {
  const { call } = await open();
  const other = elsewhere.url.slice("http://".length);
  const paths = [
    ...[
      "../admin",
      "/a/../../admin",
      "..",
      "%2e%2e/admin",
      "..%2fadmin",
      "%252e%252e%252fadmin",
      "a/..;/..;/x",
    ],
    ...["..\\admin", "%5c..%5cadmin", ".\t./admin", "．．/admin", "%c0%ae%c0%ae/x", "a?_method=DELETE"],
    ...[
      `//${other}/v1`,
      `${elsewhere.url}/v1`,
      `${api.url}@${other}/v1`,
      `${api.url}/v1-admin`,
      `${api.url}/v10/a`,
    ],
  ];
  for (const path of paths) {
    for (const tool of ["call_api", "post_api"])
      expect((await call(tool, { service: "crm", path })).error, path).toMatchObject({ field: "path" });
  }
  expect(api.received).toEqual([]);

  for (const path of [`@${other}`, "-admin", `${api.url}/v1/page?after=../x`])
    await call("call_api", { service: "crm", path });
  expect(api.received.map(({ url }) => url)).toEqual([`/v1/@${other}`, "/v1/-admin", "/v1/page?after=../x"]);

  for (const Location of [`${elsewhere.url}/v1`, "/v1-admin", "../admin", "/v1/..%2fadmin", "/v1/loop"]) {
    api.behave((response) => response.writeHead(302, { Location }).end());
    expect((await call("call_api", { service: "crm", path: "a" })).error?.message).toMatch(/redirected/);
    expect(api.received.filter(({ url }) => !["/v1/a", "/v1/loop"].includes(url))).toEqual([]);
  }
  api.behave((response, { url }) =>
    url === "/v1/a" ? response.writeHead(301, { Location: "b" }).end() : response.end("Moved"),
  );
  expect((await call("call_api", { service: "crm", path: "a" })).data).toMatchObject({ body: "Moved" });
  expect(elsewhere.received).toEqual([]);
});

test("a key that is echoed is taken out of the answer, the error and the log", async () => {
  const office = await open();
  const each = (spell: (code: number) => string) => [...Buffer.from(KEY)].map(spell).join("");
  const hex = (code: number) => code.toString(16).padStart(2, "0");
  const echoes = [
    ...[
      KEY,
      KEY.toUpperCase(),
      encodeURIComponent(KEY),
      encodeURIComponent(encodeURIComponent(KEY)),
      encodeURI(KEY),
    ],
    ...[
      JSON.stringify(KEY).slice(1, -1).replace("/", "\\/"),
      KEY.replace("&", "&amp;").replace('"', "&quot;"),
    ],
    ...[
      each((code) => `\\u00${hex(code)}`),
      each((code) => `&#${code};`),
      each((code) => `&#x${hex(code)};`),
      each(hex),
    ],
    ...[btoa(KEY), Buffer.from(KEY).toString("base64url"), btoa(KEY).replace(/.{10}/g, "$&\n")],
  ];
  for (const status of [200, 403]) {
    api.behave((response) => response.writeHead(status).end(echoes.map((echo) => `<${echo}>`).join("")));
    const { data, error } = await office.call<{ body: string }>("call_api", { service: "crm" });
    expect(data?.body ?? error!.message.split("It said: ")[1]).toBe("<[hidden]>".repeat(echoes.length));
  }
  for (const before of ["", "a", "ab"]) {
    api.behave((response) => response.end(btoa(`${before}Bearer ${KEY} and more`)));
    expect((await office.call<{ body: string }>("call_api", { service: "crm" })).data!.body).toContain(
      "[hidden]",
    );
  }
  api.behave((response) => answerJson(response, { key: KEY }, 500));
  expect((await office.send("post_api", { service: "crm" })).state).toBe("unknown");
  expect(office.log()).toContain("[hidden]");
  expect(office.log() + JSON.stringify(office.desk.connectors.view("en"))).not.toContain("9f8");
});

test("a write sends what its card shows, once, and ends as the answer allows", async () => {
  const { call, approve, send, desk } = await open();
  const input = {
    service: "CRM",
    method: "PUT",
    path: "/notes/1?draft=0",
    body: { text: "你好", tags: [1] },
  };
  const card = await call("post_api", input);
  const { fields, body } = card.action!.preview;
  expect(fields.map(({ value }) => value)).toEqual(["PUT", `${api.url}/v1/notes/1?draft=0`]);
  expect(api.received).toEqual([]);
  expect(await approve(card)).toMatchObject({ state: "succeeded", result: { body: { ok: true } } });
  expect(api.received).toMatchObject([{ method: "PUT", url: "/v1/notes/1?draft=0", body }]);
  expect(JSON.parse(body!)).toEqual(input.body);

  const outcomes: [string, Behaviour][] = [
    ["failed", (response) => response.writeHead(422).end()],
    ["failed", (response) => response.writeHead(307, { Location: "/v1/other" }).end()],
    ["unknown", (response) => response.writeHead(502).end()],
    ["unknown", (response) => response.destroy()],
    ["succeeded", flood],
  ];
  for (const [state, behaviour] of outcomes) {
    api.behave(behaviour);
    expect((await send("post_api", input)).state).toBe(state);
    expect(api.received).toHaveLength(1);
  }

  api.behave((response) => response.writeHead(500).end("Disk full"));
  expect((await send("post_api", input)).error!.message).toMatch(/in part.*HTTP 500.*Disk full/);

  const stale = await call("post_api", input);
  const closed = await startApiServer();
  await closed.close();
  await desk.connectors.apis.save({
    name: "crm",
    url: closed.url,
    description: "",
    key: "",
    key_in: "bearer",
    key_name: "",
  });
  expect(desk.connectors.apis.view()).toMatchObject([{ hasKey: false }]);
  expect(await approve(stale)).toMatchObject({ state: "failed", error: { code: "CONFLICT" } });
  expect(await send("post_api", input)).toMatchObject({
    state: "failed",
    error: { message: expect.stringContaining("ECONNREFUSED") },
  });
});

test("a service that hangs, drips or floods is cut off, and other calls go on", async () => {
  const hasty = await open({ tools: { call_api: { timeout_seconds: 0.2 } } });
  const { call } = await open();
  const bomb = gzipSync(Buffer.alloc(20 * 2 ** 20));
  const ways: Record<string, Behaviour> = {
    ...{ hang: () => {}, drip, flood, fine: (response) => response.end("Fine") },
    bomb: (response) => response.setHeader("Content-Encoding", "gzip").end(bomb),
  };
  api.behave((response, request) => ways[request.url.slice(4)]!(response, request));
  const results = await Promise.all([
    ...["hang", "drip"].map((path) => hasty.call("call_api", { service: "crm", path })),
    ...["flood", "bomb", "fine"].map((path) => call("call_api", { service: "crm", path })),
  ]);
  expect(results.map(({ error }) => error?.code)).toEqual([
    "TIMEOUT",
    "TIMEOUT",
    "LIMIT_EXCEEDED",
    "LIMIT_EXCEEDED",
    undefined,
  ]);
});

test("the weather is cached, and an ambiguous place lists its candidates", async () => {
  let now = new Date();
  const { call } = await openConnectors({}, undefined, { now: () => now });
  const ask = async (place: string, extra = {}) =>
    (await call<Weather>("get_weather", { place, ...extra })).data!;

  const paris = await ask("Paris", { days: 2 });
  expect(paris).toMatchObject({ place: "Paris, Île-de-France, France", now: { temperature: 15 } });
  expect(paris.days).toMatchObject([
    { summary: "Light rain", high: 20, low: 10 },
    { precipitation_chance: 70 },
  ]);
  weather.requests.length = 0;
  expect(await ask("Paris", { days: 2 })).toEqual(paris);
  expect(weather.requests).toEqual([]);
  now = new Date(now.getTime() + 16 * 60_000);
  await ask("Paris", { days: 2 });
  expect(weather.requests).toMatchObject([{ pathname: "/v1/forecast" }]);

  expect((await ask("paris, USA", { unit: "fahrenheit" })).days[0]).toMatchObject({ high: 68 });
  const { place, candidates } = await ask("Springfield");
  expect([place, candidates.length]).toEqual([null, 2]);
  for (const candidate of candidates) expect((await ask(candidate)).place).toBe(candidate);
  expect((await ask("Paris, Peru")).place).toBeNull();
  expect((await ask("北京")).place).toBe("北京市, 中国");
  expect((await ask("北京，四川省")).place).toBe("北京, 四川, 中国");
  expect((await call("get_weather", { place: "Nowhere" })).error).toMatchObject({
    code: "RESOURCE_NOT_FOUND",
    field: "place",
  });
});

test.each<[string, object | null]>([
  ["what's the weather in Paris tomorrow", { kind: "call", input: { place: "Paris", days: 2 } }],
  ["Will it rain in New York on Friday?", { kind: "call", input: { place: "New York", days: 5 } }],
  ["weather in Paris, Texas in fahrenheit", { input: { place: "Paris, Texas", unit: "fahrenheit" } }],
  ["tomorrow's weather in Oslo", { kind: "call", input: { place: "Oslo", days: 2 } }],
  ["London weather", { kind: "call", input: { place: "London" } }],
  ["北京明天天气怎么样", { kind: "call", input: { place: "北京", days: 2 } }],
  ["帮我查一下今天上海的天气", { kind: "call", input: { place: "上海", days: 1 } }],
  ["后天杭州会下雨吗？", { kind: "call", input: { place: "杭州", days: 3 } }],
  ["深圳明天会不会下雨", { kind: "call", input: { place: "深圳", days: 2 } }],
  ["How is the weather?", { kind: "form" }],
  ["What was the weather in Paris yesterday", null],
  ["Find documents about weather", null],
  ["Create a task: check the weather in Paris", null],
])("basic mode reads %s", (text, expected) => {
  const context = { now: new Date("2030-03-04T09:00Z"), timeZone: "UTC", locale: "en" } as const;
  const understood = understand(text, { ...context, people: [] });
  if (expected) expect(understood).toMatchObject({ tool: "get_weather", ...expected });
  else expect(understood).not.toMatchObject({ tool: "get_weather" });
});
