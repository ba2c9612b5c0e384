import { beforeEach, expect, test } from "vitest";
import { AppError } from "@/lib/platform/errors";
import { defineTool } from "@/lib/tools/define";
import { DAY_MS, plainTool } from "../durability/desk";
import { mail, type Person, Rig, sum, task } from "./rig";

const flaky = { failures: 0, calls: 0 };
const service = defineTool({
  ...plainTool("service"),
  ...{ category: "read" as const, permission: "auto" as const },
  run() {
    if (++flaky.calls > flaky.failures) return {};
    throw new AppError("EXTERNAL_SERVICE_ERROR", { en: "It is down.", zh: "服务不可用。" });
  },
});
const asks = (on_error?: string) => ({ tool: "service", input: { text: "" }, on_error, as: "answer" });

const rig = new Rig({ extraTools: [service] });
let ann: Person, guest: string;
beforeEach(async () => {
  ann = await rig.join();
  guest = ann.user.email.replace(".com", ".org");
  rig.smtp.behave({});
});

const aroundMail = () => [task("Before"), mail(guest, "Hello"), task("After")];

test("a send waits for its card, and the run goes on with what was approved, whatever is saved meanwhile", async () => {
  const run = await ann.saveAndStart(aroundMail());
  expect(run).toMatchObject({ state: "waiting", waits_for: "card", step: 2, step_count: 3 });
  expect(run.steps.map(({ state }) => state)).toEqual(["succeeded", "waiting", "not-started"]);
  await ann.perform("save_workflow", { name: "Trial", steps: [task("Edited")] });
  await ann.perform("delete_workflow", { name: "Trial" });

  const card = await ann.decide(run.steps[1]!.action!, "edit", {
    input: { to_user: guest, content: "Edited" },
  });
  expect(card).toMatchObject({ run_id: run.run_id, surface: "workflow" });
  rig.time += 60_000;
  await Promise.all([ann.decide(card, "approve"), ann.decide(card, "approve")]);

  expect(await ann.run(run.run_id)).toMatchObject({
    state: "succeeded",
    steps: [{ input: { title: "Before" }, result: { task: { title: "Before" } }, ms: 0 }, { ms: 60_000 }, {}],
  });
  expect(await ann.titles()).toEqual(["After", "Before"]);
  expect(rig.mailsTo(guest).map(({ text }) => text.trim())).toEqual(["Edited"]);
});

test("a declined card pauses the run, Retry asks again, and Skip goes on without it", async () => {
  const run = await ann.saveAndStart([
    task("Before"),
    mail(guest, "Hello", { on_error: "skip" }),
    task("After"),
  ]);
  await ann.decide(run.steps[1]!.action!, "decline");
  expect(await ann.run(run.run_id)).toMatchObject({
    state: "waiting",
    waits_for: "declined",
    is_stuck: true,
  });

  await Promise.all([ann.act(run, "retry"), ann.act(run, "retry")]);
  const [card, another] = await ann.cards();
  expect([await ann.run(run.run_id), another]).toMatchObject([
    { waits_for: "card", is_stuck: false },
    undefined,
  ]);
  await ann.decide(card!, "decline");
  expect(await ann.act(run, "skip")).toMatchObject({
    state: "succeeded",
    steps: [{}, { skipped: "by-hand" }, {}],
  });
  expect([await ann.titles(), rig.mailsTo(guest)]).toEqual([["After", "Before"], []]);
});

test("an expired card pauses the run, and says so", async () => {
  const run = await ann.saveAndStart(aroundMail());
  await rig.at(rig.time + 7 * DAY_MS);
  expect(await ann.run(run.run_id)).toMatchObject({ state: "waiting", waits_for: "expired" });
  expect(await ann.notices()).toContainEqual(
    expect.objectContaining({ title: '"Trial" is paused: its card expired' }),
  );
});

test("a send in doubt pauses the run and is not repeated, until somebody says that it arrived", async () => {
  const run = await ann.saveAndStart(aroundMail());
  rig.smtp.behave({ dropAt: "after-dot" });
  const card = await ann.decide(run.steps[1]!.action!, "approve");
  await rig.at(rig.time + 3600_000);
  expect([await ann.run(run.run_id), await ann.titles()]).toMatchObject([
    { waits_for: "unknown" },
    ["Before"],
  ]);
  await ann.decide(card, "arrived");
  expect((await ann.run(run.run_id)).state).toBe("succeeded");
  expect(rig.mailsTo(guest)).toHaveLength(1);
});

test("saying that a send in doubt did not arrive fails its step, which only a person may do", async () => {
  const run = await ann.saveAndStart([mail(guest, "Hello", { on_error: "skip" }), task("After")]);
  rig.smtp.behave({ dropAt: "after-dot" });
  const card = await ann.decide(run.steps[0]!.action!, "approve");
  const script = { ...ann.caller, canApprove: false };
  await expect(rig.desk.decisions.missed(script, card.id)).rejects.toMatchObject({
    code: "AUTHORIZATION_ERROR",
  });
  expect((await ann.decide(card, "missed")).state).toBe("failed");
  expect([await ann.titles(), await rig.desk.activity.countWaiting(ann.user)]).toEqual([["After"], 0]);
});

test("a failed send fails the run, and Send again and Retry together make one new card", async () => {
  const run = await ann.saveAndStart(aroundMail());
  rig.smtp.behave({ refuseData: true });
  const failed = await ann.decide(run.steps[1]!.action!, "approve");
  expect(await ann.run(run.run_id)).toMatchObject({
    state: "failed",
    error: { message: expect.stringMatching(/^Step 2 \(send_message\): /) },
  });

  rig.smtp.behave({});
  await Promise.all([ann.decide(failed, "resend"), ann.act(run, "retry")]);
  for (const card of await ann.cards()) await ann.decide(card, "approve");
  expect(await ann.act(run, "retry")).toMatchObject({ state: "succeeded", error: null });
  expect([await ann.titles(), rig.mailsTo(guest).length]).toEqual([["After", "Before"], 1]);
});

test("a failure aborts by default, and Retry resumes there", async () => {
  Object.assign(flaky, { failures: 1, calls: 0 });
  const run = await ann.saveAndStart([task("Before"), asks(), task("After")]);
  expect(run).toMatchObject({
    state: "failed",
    step: 2,
    error: { message: "Step 2 (service): It is down." },
  });
  await rig.at(rig.time + DAY_MS);
  expect(flaky.calls).toBe(1);
  expect((await ann.act(run, "retry")).state).toBe("succeeded");
  expect(await ann.titles()).toEqual(["After", "Before"]);
});

test("retry backs off, and gives up after three more tries", async () => {
  Object.assign(flaky, { failures: 9, calls: 0 });
  const run = await ann.saveAndStart([asks("retry")]);
  expect(run).toMatchObject({ state: "running", waits_for: "time" });
  const calls = [];
  for (const seconds of [1, 1, 9, 1, 59, 1, 600]) {
    await rig.at(rig.time + seconds * 1000);
    calls.push(flaky.calls);
  }
  expect(calls).toEqual([1, 2, 2, 3, 3, 4, 4]);
  expect(await ann.run(run.run_id)).toMatchObject({ state: "failed", steps: [{ tries: 4 }] });
});

test("a skipped step takes those that need its result with it, and leaves a gap in text", async () => {
  Object.assign(flaky, { failures: 1, calls: 0 });
  const run = await ann.saveAndStart([
    asks("skip"),
    task("$answer"),
    task("Got [{{$answer}}]"),
    task("None came", { if: "not $answer" }),
  ]);
  expect(run.steps.map(({ skipped }) => skipped)).toEqual(["error", "needs-skipped", null, null]);
  expect(await ann.titles()).toEqual(["Got []", "None came"]);
});

test("what only a run can find missing fails it, and names the step and the item", async () => {
  const run = await ann.saveAndStart([task("$item.title", { for_each: "$inputs.list" })], {
    list: [{ title: "First" }, { name: "Second" }, { title: "Third" }],
  });
  expect(run.error!.message).toMatch(/^Step 1 \(create_task\), item 2: "\$item.title" cannot be found/);
  expect((await ann.act(run, "skip")).state).toBe("succeeded");
  expect(await ann.titles()).toEqual(["First", "Third"]);
});

test("a skip that names its step leaves a later failure alone", async () => {
  Object.assign(flaky, { failures: 2, calls: 0 });
  const { run_id } = await ann.saveAndStart([asks(), { ...asks(), as: "second" }]);
  for (let press = 0; press < 2; press++) {
    await rig.desk.runs.apply(ann.caller, run_id, "skip", { step: 1 });
    expect(await ann.run(run_id)).toMatchObject({ state: "failed", step: 2 });
  }
});

test("a loop opens all its cards at once, and cancelling declines those still open", async () => {
  const each = mail(guest, "Number {{$item}}", { for_each: [1, 2, 3, 4], if: "$item != 3" });
  const run = await ann.saveAndStart([each, task("After")]);
  expect(run.steps[0]).toMatchObject({
    item_count: 4,
    steps: [{ path: "1#1" }, { path: "1#2" }, { path: "1#4" }],
  });
  await ann.decide(run.steps[0]!.steps[1]!.action!, "approve");

  const cancelled = await ann.act(run, "cancel");
  expect(cancelled.steps[0]!.steps.map(({ state }) => state)).toEqual([
    "cancelled",
    "succeeded",
    "cancelled",
  ]);
  expect([cancelled.state, await ann.cards(), await ann.titles()]).toEqual(["cancelled", [], []]);
  expect(rig.mailsTo(guest).map(({ text }) => text.trim())).toEqual(["Number 2"]);
  await expect(ann.act(run, "retry")).rejects.toMatchObject({ code: "CONFLICT" });
});

test("cancelling a run that is under way stops it between two calls", async () => {
  await ann.perform("save_workflow", {
    name: "Long",
    steps: [task("Item {{$item}}", { for_each: [...Array(400).keys()] })],
  });
  const { data } = await rig.desk.callTool<{ run_id: string }>(
    { ...ann.caller, surface: "page" },
    "run_workflow",
    { name: "Long" },
  );
  for await (const view of rig.desk.runs.follow(ann.user, data!.run_id))
    if (view.state === "running" && view.steps[0]!.steps.length > 2)
      await rig.desk.runs.apply(ann.caller, view.run_id, "cancel");
  const { state, steps } = await ann.run(data!.run_id);
  const made = steps[0]!.steps.filter((item) => item.state === "succeeded").length;
  expect([state, (await ann.titles()).length]).toEqual(["cancelled", made]);
  expect(made).toBeLessThan(400);
});

test("a called workflow runs inside the run, as it was when that began", async () => {
  await ann.perform("save_workflow", { name: "Double", steps: [sum("{{$inputs.n}} * 2", "twice")] });
  const run = await ann.saveAndStart([
    mail("me", "Starting"),
    { tool: "run_workflow", for_each: [1, 2], input: { name: "Double", inputs: { n: "$item" } }, as: "all" },
    task("Got {{$all.*.outputs.twice.result}}"),
  ]);
  await ann.perform("save_workflow", { name: "Double", steps: [sum("0", "twice")] });
  await ann.decide(run.steps[0]!.action!, "approve");
  expect(await ann.titles()).toEqual(["Got 2, 4"]);
  expect((await ann.run(run.run_id)).steps[1]!.steps[1]!.steps).toMatchObject([
    { path: "2#2/1", result: { result: "4" } },
  ]);
});

test("a tool that its user has tightened asks in a run too, and one turned off fails it", async () => {
  await ann.perform("save_workflow", { name: "Trial", steps: [task("Asked"), sum("1")] });
  const toolRules = JSON.stringify({ create_task: "ask", execute_calculation: "off" });
  await rig.desk.platform.db.user.update({ where: { id: ann.user.id }, data: { toolRules } });
  const run = await ann.start("Trial");
  await ann.decide(run.steps[0]!.action!, "approve");
  expect((await ann.run(run.run_id)).error).toMatchObject({ code: "AUTHORIZATION_ERROR" });
});

test("one Retry takes up both a declined card and a failed item of the same loop", async () => {
  const ann = await rig.join();
  const steps = [mail("$item", "Hello", { for_each: ["guest@example.org", "Zed"] })];
  const run = await ann.saveAndStart(steps);
  await ann.decide((await ann.cards())[0]!, "decline");
  await ann.perform("save_contact", { name: "Zed", email: "zed@example.org" });
  expect(await ann.act(run, "retry")).toMatchObject({ state: "waiting", waits_for: "card" });
  expect(await ann.cards()).toHaveLength(2);
  await expect(ann.act(run, "approve")).rejects.toMatchObject({ code: "RESOURCE_NOT_FOUND" });
});
