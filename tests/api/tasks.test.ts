import { beforeAll, expect, test } from "vitest";
import type { TaskList } from "@/lib/office/tasks/list-tasks";
import type { Task } from "@/lib/office/tasks/task";
import { atOnce, expectError, type Member, useHarness } from "./harness";

const office = useHarness(() => ({ TZ: "Pacific/Honolulu" }));
let ada: Member, ben: Member;

beforeAll(async () => {
  ada = await office.join("Ada Lovelace", { timeZone: "Asia/Shanghai" });
  ben = await office.join("Ben Okri");
});

const create = (input: object, who = ada) =>
  who.tool<{ task: Task }>("create_task", { title: "A task", ...input });
const update = (id: string, input: object, who = ada) =>
  who.tool<{ task: Task }>("update_task", { id, ...input });
const list = async (input: object, who = ada) => (await who.tool<TaskList>("list_tasks", input)).data;

test.each([
  [{}, { priority: "medium", status: "todo", due_date: null, assignee: null }],
  [{ title: "报销" }, { title: "报销" }],
  [{ title: "x".repeat(200) }, { title: "x".repeat(200) }],
  [{ title: " Two\r\nlines " }, { title: "Two lines" }],
  [{ title: "NUL\0 and half \ud83d" }, { title: "NUL\uFFFD and half \uFFFD" }],
  [
    { priority: "URGENT", due_date: null },
    { priority: "urgent", due_date: null },
  ],
  [{ due_date: "2099-03-01" }, { due_date: "2099-03-01" }],
  [{ due_date: "2099-03-01T15:00" }, { due_date: "2099-03-01T15:00:00+08:00" }],
  [{ due_date: "2099-03-01T23:00:00Z" }, { due_date: "2099-03-02T07:00:00+08:00" }],
  [{ assignee: "ben" }, { assignee: { name: "Ben Okri", email: "ben@example.com" } }],
])("create_task stores case %#", async (input, expected) => {
  const { task } = (await create(input)).data;
  expect(task).toMatchObject(expected);
  expect((await list({ ids: [task.id] })).tasks).toEqual([task]);
});

test.each([
  ["title", "ab"],
  ["title", "销"],
  ["title", "     "],
  ["title", "x".repeat(201)],
  ["priority", "critical"],
  ["due_date", "yesterday"],
  ["due_date", "2020-01-01T09:00"],
  ["due_date", "someday"],
  ["assignee", "Nobody"],
  ["assignee", "stranger@example.org"],
  ["project", "x".repeat(101)],
  ["notes", "x".repeat(10_001)],
])("create_task refuses a wrong %s (case %#)", async (field, value) => {
  const before = await office.counts();
  expectError(await create({ [field]: value }), "VALIDATION_ERROR", field);
  expect(await office.counts()).toEqual(before);
});

test.each(
  ["Sunday", "周一", "Tuesday", "星期三", "Thursday", "周五", "Saturday"].map(
    (word, day) => [word, day] as const,
  ),
)("a bare %s is the coming one", async (due_date, weekday) => {
  const { data, action } = await create({ due_date });
  const daysAway =
    (Date.parse(data.task.due_date!) - Date.parse(action.created_at.slice(0, 10))) / 86_400_000;
  expect(new Date(data.task.due_date!).getUTCDay()).toBe(weekday);
  expect(daysAway).toBeGreaterThanOrEqual(0);
  expect(daysAway).toBeLessThanOrEqual(7);
});

test("list_tasks filters and pages", async () => {
  const cy = await office.join("Cy");
  await create({ title: "Later", due_date: "2099-01-01", priority: "high" }, cy);
  await create({ title: "100% handed over", assignee: "Ben" }, cy);
  await update((await create({ title: "Late" }, cy)).data.task.id, { due_date: "2020-01-01" }, cy);
  await update((await create({ title: "Finished" }, cy)).data.task.id, { status: "done" }, cy);
  const titles = async (input: object) => (await list(input, cy)).tasks.map(({ title }) => title);

  expect(await titles({ due: "overdue" })).toEqual(["Late"]);
  expect(await titles({ status: "done" })).toEqual(["Finished"]);
  expect(await titles({ priority: "high" })).toEqual(["Later"]);
  expect(await titles({ query: "%" })).toEqual(["100% handed over"]);
  expect(await titles({ assignee: "Ben" })).toEqual(["100% handed over"]);
  expect(await titles({ assignee: "me" })).toEqual(["Late", "Later", "Finished"]);
  expect(await titles({ limit: 3 })).toEqual(["Late", "Later", "100% handed over"]);
  const { next_cursor: cursor } = await list({ limit: 3 }, cy);
  expect(await list({ limit: 3, cursor }, cy)).toMatchObject({
    tasks: [{ title: "Finished" }],
    total: 4,
    next_cursor: null,
  });
  expectError(await cy.tool("list_tasks", { limit: 501 }), "VALIDATION_ERROR", "limit");
});

test("a task is seen by its creator and its assignee only", async () => {
  const { id } = (await create({})).data.task;
  expectError(await update(id, { status: "done" }, ben), "RESOURCE_NOT_FOUND");
  expectError(await ben.tool("delete_task", { id }), "RESOURCE_NOT_FOUND");
  await update(id, { assignee: "Ben" });
  expect((await update(id, { status: "done" }, ben)).data.task.status).toBe("done");
});

test("deleting, changing and creating are undone in turn", async () => {
  const made = await create({ notes: "Keep", due_date: "2099-01-01" });
  const { id } = made.data.task;
  expectError(await update(id, {}), "VALIDATION_ERROR");
  const changed = await update(id, { title: "Renamed", notes: null, clear: ["due_date"] });
  expect(changed.data.task).toMatchObject({ title: "Renamed", notes: null, due_date: null });
  const deleted = await ada.tool("delete_task", { id });
  expect((await list({ ids: [id] })).tasks).toEqual([]);

  for (const [{ action }, left] of [
    [deleted, [changed.data.task]],
    [changed, [made.data.task]],
    [made, []],
  ] as const) {
    expect((await ada.decide(action.id, "undo")).data.action.state).toBe("undone");
    expect((await list({ ids: [id] })).tasks).toEqual(left);
  }
});

test("an undo that would lose a later change is refused", async () => {
  const made = await create({});
  const { id } = made.data.task;
  const changed = await update(id, { priority: "high" });
  await update(id, { priority: "low" });
  for (const { action } of [made, changed]) expectError(await ada.decide(action.id, "undo"), "CONFLICT");
  expect((await list({ ids: [id] })).tasks).toMatchObject([{ priority: "low" }]);
});

test("one Idempotency-Key used 20 times at once makes one task", async () => {
  const answers = await atOnce(20, () => ada.tool("create_task", { title: "Only once" }, "key"));
  expect(new Set(answers.map(({ status, action }) => `${status} ${action.id}`))).toEqual(
    new Set([`200 ${answers[0]!.action.id}`]),
  );
  expectError(await ada.tool("create_task", { title: "Only once more" }, "key"), "IDEMPOTENCY_KEY_REUSED");
  expect((await list({ query: "Only once" })).total).toBe(1);
  expect((await ben.tool("create_task", { title: "Ben's own key" }, "key")).status).toBe(200);
});
