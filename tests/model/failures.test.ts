import { beforeAll, describe, expect, it } from "vitest";
import {
  noCredit,
  outOfQuota,
  overloaded,
  rateLimited,
  type Reply,
  type Script,
  toolsNeedJinja,
  toolsUnsupported,
} from "../support/model-server";
import { Desk } from "./desk";
import { APIS, call, stallAfter } from "./talk";

const desk = new Desk();

const http = (status: number, body: unknown, headers?: Record<string, string>): Reply => ({
  httpError: { status, body, headers },
});
const inStream = (code: string | number, message: string, text?: string): Reply => ({
  text,
  end: { error: { code, message } },
});
const HALF = "Half an answer";
const WRITE = call("create_task", { title: "From a broken step" });

describe.each(APIS)("failures over %s", (api) => {
  beforeAll(() => desk.connect({ settings: { api } }));

  it.concurrent.each<[string, Reply]>([
    ["a rate limit", rateLimited(1)],
    [
      "a rate limit on tokens",
      http(429, { error: { message: "Rate limit reached: token limit of 30000 a minute" } }),
    ],
    [
      "Gemini's limit for a minute",
      http(429, [
        {
          error: {
            message:
              "You exceeded your current quota, please check your plan and billing details. Please retry in 1s.",
          },
        },
      ]),
    ],
    ["a rate limit inside the stream", inStream("rate_limit_exceeded", "Slow down")],
    ["503", overloaded],
    ["a gateway's page", http(502, "<html>Bad Gateway</html>")],
    ["a drop before any text", { end: "drop" }],
    ["a drop while reasoning", { reasoning: "Let me think", end: "drop" }],
    ["a drop after a call", { ...WRITE, end: "drop" }],
    ["an early end after a call", { ...WRITE, end: "truncate" }],
    ["an empty reply", {}],
    ["a reply of nothing but reasoning", { text: "<think>Hmm</think>\n" }],
  ])("asks again after %s", async (_, reply) => {
    const turn = await desk.talk().say("Go", reply);
    expect(turn).toMatchObject({
      text: "OK.",
      calls: [],
      ending: { state: "done", trace: [{ retries: 1 }] },
    });
  });

  it.concurrent("shows the wait that Retry-After asks for", async () => {
    const { chunks } = await desk.talk().say("Go", rateLimited(2));
    expect(chunks.filter(({ type }) => type === "data-wait")).toMatchObject([{ data: { seconds: 2 } }]);
  });

  it.concurrent.each<[string, Reply, requests: number, RegExp, kept?: string]>([
    ["an empty quota", outOfQuota, 1, /quota or credit/],
    [
      "an empty quota inside the stream",
      inStream("insufficient_quota", "Check your plan"),
      1,
      /quota or credit/,
    ],
    ["402", noCredit, 1, /quota or credit/],
    ["402 inside the stream", inStream(402, "Payment required", HALF), 1, /quota or credit/, HALF],
    ["a wait of an hour", rateLimited(3600), 1, /busy/],
    ["503 every time", overloaded, 3, /busy/],
    ["an empty reply every time", {}, 3, /empty/],
    ["a wrong key", http(401, { error: { message: "No auth" } }), 1, /refused the API key/],
    [
      "a refusal that says to try again",
      http(400, { error: { message: "Invalid input. Fix it and try again." } }),
      1,
      /refused the request/,
    ],
    ["llama.cpp without --jinja", toolsNeedJinja, 1, /does not take tools/],
    ["a model without tools", toolsUnsupported, 1, /does not take tools/],
    [
      "a web page at the address",
      http(200, "<html>Welcome</html>", { "content-type": "text/html" }),
      1,
      /base URL/,
    ],
    ["a drop", { text: HALF, end: "drop" }, 1, /broke off/, HALF],
    ["an early end", { text: HALF, end: "truncate" }, 1, /broke off/, HALF],
    ["a drop after text and a call", { ...WRITE, text: HALF, end: "drop" }, 1, /broke off/, HALF],
    ["an error inside the stream", inStream("server_error", "Upstream died", HALF), 1, /busy/, HALF],
    ["the content filter", { text: HALF, finish: "content_filter" }, 1, /content filter/, HALF],
    ["the length limit", { text: HALF, finish: "length" }, 1, /length limit/, HALF],
    ["the length limit while reasoning", { reasoning: "On and on", finish: "length" }, 1, /length limit/],
  ])("explains %s, and takes another message", async (...[, reply, requests, message, kept = ""]) => {
    const talk = desk.talk();
    const turn = await talk.say("Go", reply, reply, reply, reply);
    expect(turn).toMatchObject({
      text: kept,
      calls: [],
      ending: { state: "failed", problem: { message: expect.stringMatching(message) } },
    });
    expect(talk.requests).toHaveLength(requests);
    expect((await desk.ann.follow(talk.id)).text).toBe(kept);
    expect(await talk.say("Hello")).toMatchObject({ text: "OK.", ending: { state: "done" } });
  });

  it("keeps a finished write when the next step fails", async () => {
    const talk = desk.talk();
    const turn = await talk.say("Go", call("create_task", { title: "Made first" }), outOfQuota);
    expect(turn).toMatchObject({ actions: [{ state: "succeeded" }], ending: { state: "failed" } });
    await talk.say("Did it work?");
    expect(talk.last.messages[2]!.text).toMatch(/^Done.*Made first/s);
  });

  it("cuts off a model that writes without end", async () => {
    const text = (function* () {
      for (;;) yield "again ".repeat(2000);
    })();
    const talk = desk.talk();
    expect((await talk.say("Go", { text })).ending?.problem?.limit).toBe("length");
    expect((await talk.say("Hello")).text).toBe("OK.");
  });
});

describe.each(APIS)("silence over %s", (api) => {
  beforeAll(async () => {
    await desk.connect({ settings: { api, silence_seconds: 3 } });
    // A server's first request is slow, which must not count as the model's silence.
    await desk.talk().say("Hello");
  });

  it.concurrent.each<[string, Script, string]>([
    ["before the headers", ({ closed }) => closed.then(() => ({})), ""],
    ["mid-answer", stallAfter(HALF), HALF],
  ])("hangs up on a model that stalls %s", async (_, script, text) => {
    const talk = desk.talk();
    expect(await talk.say("Go", script)).toMatchObject({ text, ending: { problem: { code: "TIMEOUT" } } });
    await talk.last.closed;
    expect((await talk.say("Hello")).text).toBe("OK.");
  });
});

it("says that the model cannot be reached, in the user's language", async () => {
  await desk.connect();
  const mei = await desk.office.addUser("Mei Chen", { language: "zh" });
  await desk.model.close();
  expect((await desk.talk(mei).say("你好")).ending?.problem?.message).toMatch(/^无法连接模型服务 127/);
});
