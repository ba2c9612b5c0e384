import { beforeEach, expect, test } from "vitest";
import { previewText } from "@/lib/tools/ledger/preview-text";
import type { ScheduleView } from "@/lib/workflows/schedules/view";
import { DAY_MS } from "../durability/desk";
import { mail, type Person, Rig, sum, task } from "./rig";

const rig = new Rig();
let ann: Person, guest: string;
beforeEach(async () => {
  rig.time = Date.parse("2030-03-04T09:00:00Z");
  ann = await rig.join({ timeZone: "America/New_York" });
  guest = ann.user.email.replace(".com", ".org");
});

async function schedule(when: string, steps: object[]) {
  await ann.perform("save_workflow", { name: "Trial", steps });
  return (await ann.perform<{ schedule: ScheduleView }>("create_schedule", { when, workflow: "Trial" }))
    .schedule;
}
const days = async (count: number) => {
  for (let day = 0; day < count; day++) await rig.at(rig.time + DAY_MS);
};

test("a schedule starts only once approved, on a card with its next three runs in the user's zone", async () => {
  const { action, error } = await ann.call("create_schedule", {
    when: "every Friday at four",
    workflow: "Morning briefing",
  });
  expect([error?.code, await ann.schedules()]).toEqual(["APPROVAL_REQUIRED", []]);
  expect(previewText(action!.preview)).toContain(
    "Every Friday at 16:00 (America/New_York)\nNext runs: Fri 8 Mar 2030, 16:00\nFri 15 Mar 2030, 16:00\nFri 22 Mar 2030, 16:00",
  );
  expect(action!.preview.fields.at(-1)).toMatchObject({
    value: expect.stringMatching(/^1\. Check the calendar\n[^]*\n5\. Notify me\n/),
    workflow: { steps: { length: 5 } },
  });
  await ann.decide(action!, "approve");
  await rig.at("2030-03-08T20:59:59Z");
  expect(await ann.runs()).toEqual([]);
  await rig.at("2030-03-08T21:00:00Z");
  expect(await ann.runs()).toMatchObject([{ name: "Morning briefing", state: "succeeded" }]);
  expect((await ann.schedules())[0]!.next_runs[0]).toBe("2030-03-15T16:00:00-04:00");
});

test("after downtime it runs once, however many find it due", async () => {
  await schedule("every day at 9", [task("Daily")]);
  await Promise.all([rig.at("2030-03-25T20:00:00Z"), rig.desk.recover(), rig.desk.recover()]);
  await rig.at("2030-03-25T20:05:00Z");
  expect(await ann.runs()).toMatchObject([
    { due_at: "2030-03-04T09:00:00-05:00", created_at: "2030-03-25T16:00:00-04:00" },
  ]);
  expect(await ann.titles()).toEqual(["Daily"]);
});

test.each([
  ["every day at 02:30", "2030-03-10T05:00:00Z", "2030-03-10T03:30:00-04:00"],
  ["30 1 * * *", "2030-11-03T04:00:00Z", "2030-11-03T01:30:00-04:00"],
])("%s runs once on the night that the clocks change", async (when, from, ran) => {
  rig.time = Date.parse(from);
  await schedule(when, [sum("1")]);
  for (let half = 0; half < 10; half++) await rig.at(rig.time + 1800_000);
  expect(await ann.runs()).toMatchObject([{ created_at: ran }]);
});

test("one that keeps failing pauses and says so, and gets three more tries when resumed", async () => {
  const { id } = await schedule("every day at 9", [{ tool: "read_file", input: { path: "gone.txt" } }]);
  await days(5);
  expect(await ann.runs()).toHaveLength(3);
  expect(await ann.schedules()).toMatchObject([
    { state: "paused", paused_because: "failing", next_runs: [] },
  ]);
  expect(
    (await ann.notices()).filter(({ title }) => title === 'The schedule of "Trial" is paused'),
  ).toHaveLength(1);

  await ann.perform("update_schedule", { id, paused: false });
  await days(2);
  expect([(await ann.runs()).length, (await ann.schedules())[0]!.state]).toEqual([5, "active"]);
});

test("a fixed message that fails gives one notice", async () => {
  await schedule("every day at 9", [mail(guest, "Hello")]);
  rig.smtp.behave({ refuseData: true });
  await days(1);
  rig.smtp.behave({});
  await rig.at(rig.time + 3600_000);
  expect((await ann.notices()).filter(({ kind }) => kind === "send" || kind === "workflow")).toHaveLength(1);
});

test("a workflow that can no longer start is a failed run with the cause", async () => {
  await schedule("every day at 9", [sum("1")]);
  await ann.perform("save_workflow", { name: "Trial", steps: [sum("$inputs.amount")] });
  await days(1);
  expect(await ann.notices()).toMatchObject([
    { title: '"Trial" failed', text: expect.stringContaining('needs the input "amount"') },
  ]);
});

test("a message with text that varies waits for its card each time, and unanswered cards pause the schedule", async () => {
  await schedule("every day at 9", [mail(guest, "Today is {{$run.today}}")]);
  await days(12);
  expect([(await ann.runs()).length, rig.mailsTo(guest)]).toEqual([10, []]);
  expect(await ann.schedules()).toMatchObject([{ standing: "none", paused_because: "unanswered" }]);
});

test("a fixed message is approved once, on a card that says so, even when set up by hand", async () => {
  const message = { to_user: guest, content: "$run.today and {{$5}} stay" };
  const byHand = { ...ann.caller, surface: "page" as const };
  const { action } = await rig.desk.callTool(
    byHand,
    "create_schedule",
    { when: "every day at 9", message },
    { approved: true },
  );
  expect(previewText(action!.preview)).toMatch(
    new RegExp(`without asking again[^]*${guest}[^]*\\$run.today and`),
  );
  await ann.decide(action!, "approve");
  await days(2);
  expect([rig.mailsTo(guest).map(({ text }) => text.trim()), await ann.cards()]).toEqual([
    [message.content, message.content],
    [],
  ]);
  const [sent] = (await rig.desk.activity.list(ann.user, { tool: "send_message" })).actions;
  expect(sent!.history[0]).toMatchObject({ decision: true, standing: true, by: ann.user.email });

  const id = (await ann.schedules())[0]!.id;
  const edit = await rig.desk.callTool(
    byHand,
    "update_schedule",
    { id, message: { ...message, content: "New" } },
    { approved: true },
  );
  await days(1);
  await ann.decide(edit.action!, "approve");
  await days(1);
  expect(
    rig
      .mailsTo(guest)
      .slice(2)
      .map(({ text }) => text.trim()),
  ).toEqual([message.content, "New"]);
});

test("any edit of the workflow asks again, and a run by hand always asks", async () => {
  const { id } = await schedule("every day at 9", [mail(guest, "Fixed")]);
  await ann.act(await ann.start("Trial"), "cancel");
  await ann.perform("save_workflow", { name: "Trial", steps: [mail(guest, "Fixed"), sum("1")] });
  await days(1);
  expect([await ann.schedules(), await ann.cards(), rig.mailsTo(guest)]).toMatchObject([
    [{ standing: "outdated" }],
    [{}],
    [],
  ]);

  await ann.perform("update_schedule", { id });
  await days(1);
  expect(rig.mailsTo(guest)).toHaveLength(1);
});

test("a name that has come to mean another address asks again", async () => {
  const { contact } = await ann.perform<{ contact: { id: string } }>("save_contact", {
    name: "Zed Quill",
    email: guest,
  });
  await schedule("every day at 9", [mail("Zed Quill", "Fixed")]);
  await ann.perform("delete_contact", { id: contact.id });
  await ann.perform("save_contact", { name: "Zed Quill", email: "other@example.org" });
  await days(1);
  expect([(await ann.cards()).length, rig.mailsTo("other@example.org")]).toEqual([1, []]);
});

test("a card cannot start a workflow that was changed while it waited", async () => {
  await ann.perform("save_workflow", { name: "Trial", steps: [sum("1")] });
  const { action } = await ann.call("create_schedule", { when: "@daily", workflow: "Trial" });
  await ann.perform("save_workflow", { name: "Trial", steps: [task("Unseen")] });
  expect([(await ann.decide(action!, "approve")).error?.code, await ann.schedules()]).toEqual([
    "CONFLICT",
    [],
  ]);
});

test("a prompt is asked in a new chat, and its answer comes as a notice", async () => {
  await ann.perform("create_schedule", { when: "tomorrow 9am", prompt: "add a task: Water the plants" });
  await days(3);
  const [run, another] = await ann.runs();
  const { chat_id } = await ann.run(run!.run_id);
  expect([another, await ann.titles(), await ann.schedules()]).toMatchObject([
    undefined,
    ["Water the plants"],
    [{ state: "ended" }],
  ]);
  expect(await ann.notices()).toMatchObject([{ link: `/chat/${chat_id}` }]);
});

test("pausing and deleting stop it, and Undo brings it back without the runs that it missed", async () => {
  const { id } = await schedule("every day at 9", [sum("1")]);
  await ann.perform("update_schedule", { id, paused: true });
  await days(1);
  await ann.perform("update_schedule", { id, paused: false });
  const { action } = await ann.call("delete_workflow", { name: "Trial" });
  await days(2);
  const script = { ...ann.caller, canApprove: false };
  await expect(rig.desk.decisions.undo(script, action!.id)).rejects.toMatchObject({
    code: "AUTHORIZATION_ERROR",
  });
  await ann.decide(action!, "undo");
  await rig.at(rig.time);
  expect([await ann.runs(), await ann.schedules()]).toMatchObject([[], [{ id, state: "active" }]]);
  await ann.perform("delete_schedule", { id });
  expect(await ann.schedules()).toEqual([]);
});
