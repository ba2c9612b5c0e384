import { randomUUID } from "node:crypto";
import { beforeAll, expect, test } from "vitest";
import type { ChatPage } from "@/lib/agent/chats";
import { readTurn } from "../support/client";
import { atOnce, expectError, type Member, useHarness } from "./harness";

const office = useHarness();
let ada: Member;

beforeAll(async () => {
  ada = await office.join("Ada");
});

const SEND = '/send_message {"to_user": "me", "content": "Hello"}';

test.each([
  ["帮我查一下下周的日程安排", "query_calendar"],
  ["计算 (15 + 7) * 3 的结果", "execute_calculation"],
  ["搜索包含'产品'的文档", "search_documents"],
  ["创建一个任务：周五前完成项目报告，优先级高", "create_task"],
  ["/execute_calculation 2+2", "execute_calculation"],
  ["/list_tasks", "list_tasks"],
])("%s calls %s", async (text, toolName) => {
  expect(await ada.say(text)).toMatchObject({
    calls: [{ toolName }],
    outputs: [{ ok: true }],
    ending: { state: "done" },
  });
});

test.each(["/create_task", "/create_task {broken"])("%s offers a form and calls nothing", async (text) => {
  const { calls, chunks } = await ada.say(text);
  expect(calls).toEqual([]);
  expect(chunks.filter(({ type }) => type === "data-form")).toMatchObject([
    { data: { tool: "create_task" } },
  ]);
});

test("one message posted 20 times at once makes one turn", async () => {
  const [chatId, id] = [randomUUID(), randomUUID()];
  const turns = await atOnce(20, async () => readTurn(await ada.post(chatId, "/create_task Only once", id)));
  expect(turns.map(({ actions }) => actions.map((action) => action.id))).toEqual(
    Array(20).fill([turns[0]!.actions[0]!.id]),
  );
  expect((await ada.chat(chatId)).messages.map(({ role }) => role)).toEqual(["user", "assistant"]);
  expect((await ada.tool("list_tasks", { query: "Only once" })).data).toMatchObject({ total: 1 });
});

test("a turn waits for its card, then goes on by itself", async () => {
  const { chatId, actions } = await ada.say(SEND);
  expect((await ada.chat(chatId)).state).toBe("waiting");
  await ada.approve(actions[0]!);
  expect(await ada.follow(chatId)).toMatchObject({ outputs: [{ ok: true }], ending: { state: "done" } });
});

test("stop ends a waiting turn and leaves its card open", async () => {
  const { chatId, actions } = await ada.say(SEND);
  expect((await ada.request("POST", `/chats/${chatId}/stop`)).status).toBe(200);
  expect((await ada.chat(chatId)).state).toBe("idle");
  expect((await ada.action(actions[0]!.id)).state).toBe("pending");
});

test("a chat gives its newest 50 messages, and earlier ones by before", async () => {
  const chatId = randomUUID();
  for (let count = 1; count <= 26; count++) await ada.say(`${count} + 0`, chatId);
  const { messages, title } = await ada.chat(chatId);
  expect([title, messages.length, messages[0]!.parts]).toMatchObject(["1 + 0", 50, [{ text: "2 + 0" }]]);
  const earlier = await ada.request<ChatPage>("GET", `/chats/${chatId}?before=${messages[0]!.id}`);
  expect(earlier.data).toMatchObject({
    messages: [{ parts: [{ text: "1 + 0" }] }, { role: "assistant" }],
    next_before: null,
  });
  expectError(await ada.request("GET", `/chats/${chatId}?before=%00`), "VALIDATION_ERROR", "before");
});

test("a chat that has not begun has no stream", async () => {
  expect((await ada.fetch("GET", `/chats/${randomUUID()}/stream`)).status).toBe(204);
});

test.each([
  "x".repeat(32_000),
  "NUL\0 and half \ud83d",
  '/create_task {"title": "a\\u0000\\ud83d", "\\ud83d": 1}',
])("odd text gets an answer (case %#)", async (text) => {
  expect((await ada.say(text)).ending?.state).toBe("done");
});

test.each([
  [{ text: "x".repeat(32_001) }, "LIMIT_EXCEEDED", "text"],
  [{ text: " \n" }, "VALIDATION_ERROR", "text"],
  [{ id: "1" }, "VALIDATION_ERROR", "id"],
] as const)("a wrong message starts no chat (case %#)", async (wrong, code, field) => {
  const path = `/chats/${randomUUID()}`;
  expectError(
    await ada.request("POST", `${path}/messages`, { id: randomUUID(), text: "Hi", ...wrong }),
    code,
    field,
  );
  expectError(await ada.request("GET", path), "RESOURCE_NOT_FOUND");
});
