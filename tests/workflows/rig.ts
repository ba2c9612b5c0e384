// One runtime for a test file, on a clock that the test moves. Each test takes a user of its own.
import { afterAll, beforeAll, expect } from "vitest";
import type { TaskList } from "@/lib/office/tasks/list-tasks";
import { type Caller, toUser } from "@/lib/platform/auth/user";
import type { RuntimeOptions } from "@/lib/runtime";
import type { Action } from "@/lib/tools/results";
import type { WorkflowList } from "@/lib/workflows/list-workflows";
import type { RunSummary } from "@/lib/workflows/run/summary";
import { type Desk, makeFolder, openDesk } from "../durability/desk";
import { type SmtpServer, startSmtpServer } from "../support/smtp-server";

export class Rig {
  desk!: Desk;
  smtp!: SmtpServer;
  /** A Monday. */
  time = Date.parse("2030-03-04T09:00:00Z");
  private readonly folder = makeFolder();
  private joined = 0;

  constructor({ extraTools, config }: RuntimeOptions & { config?: () => Promise<object> } = {}) {
    beforeAll(async () => {
      this.smtp = await startSmtpServer();
      const settings = { mail: { smtp_url: this.smtp.url }, ...(await config?.()) };
      this.desk = await openDesk(this.folder.path, settings, { extraTools, now: () => new Date(this.time) });
    });
    afterAll(async () => {
      await this.desk.close();
      await this.smtp.close();
      this.folder.remove();
    });
  }

  settle() {
    return this.desk.platform.jobs.drain();
  }

  /** Moves the clock, and lets the server do what is due. */
  async at(time: string | number) {
    this.time = typeof time === "number" ? time : Date.parse(time);
    await this.desk.recover();
    await this.settle();
  }

  mailsTo(address: string) {
    return this.smtp.received.filter(({ to }) => to.includes(address));
  }

  /** Earlier users' schedules stop, since the clock may jump about. */
  async join({ timeZone = "UTC", locale = "en" } = {}) {
    const { db } = this.desk.platform;
    await db.schedule.deleteMany();
    const data = {
      name: `Member ${++this.joined}`,
      email: `member${this.joined}@example.com`,
      timeZone,
      locale,
    };
    return new Person(this, {
      user: toUser(await db.user.create({ data })),
      surface: "http",
      requestId: "test",
      canApprove: true,
    });
  }
}

export class Person {
  constructor(
    private readonly rig: Rig,
    readonly caller: Caller,
  ) {}

  get user() {
    return this.caller.user;
  }

  call<Data = unknown>(name: string, input: unknown = {}, key?: string) {
    return this.rig.desk.callTool<Data>(this.caller, name, input, { key });
  }

  /** Approves its card if it has one, and expects it to work. */
  async perform<Data = unknown>(name: string, input: unknown = {}) {
    const result = await this.call<Data>(name, input);
    if (result.action?.state !== "pending") {
      expect(result.error).toBeNull();
      return result.data!;
    }
    const action = await this.decide(result.action, "approve");
    expect(action.error).toBeNull();
    return action.result as Data;
  }

  async decide({ id, revision }: Action, verb: string, body: object = {}) {
    const { decisions } = this.rig.desk;
    await decisions.apply(
      this.caller,
      id,
      verb,
      ["approve", "edit"].includes(verb) ? { revision, ...body } : body,
    );
    await this.rig.settle();
    return decisions.get(this.caller, id);
  }

  async start(name: string, inputs?: object) {
    // As a page does, which does not wait for the run, and so not on a clock that stands still.
    const page = { ...this.caller, surface: "page" as const };
    const { data, error } = await this.rig.desk.callTool<RunSummary>(page, "run_workflow", { name, inputs });
    expect(error).toBeNull();
    return this.run(data!.run_id);
  }

  async saveAndStart(steps: object[], inputs?: object) {
    await this.perform("save_workflow", { name: "Trial", steps });
    return this.start("Trial", inputs);
  }

  async run(id: string) {
    await this.rig.settle();
    return this.rig.desk.runs.get(this.user, id);
  }

  async act({ run_id }: { run_id: string }, verb: string) {
    await this.rig.desk.runs.apply(this.caller, run_id, verb);
    return this.run(run_id);
  }

  async runs() {
    return (await this.rig.desk.runs.list(this.user)).runs;
  }

  async cards() {
    return (await this.rig.desk.activity.cards(this.user)).pending;
  }

  async titles() {
    return (await this.perform<TaskList>("list_tasks")).tasks.map(({ title }) => title).sort();
  }

  async schedules() {
    return (await this.perform<WorkflowList>("list_workflows")).schedules;
  }

  async notices() {
    return (await this.rig.desk.notices.list(this.user, {})).notices;
  }
}

export const sum = (expression: string, as?: string) => ({
  tool: "execute_calculation",
  input: { expression },
  as,
});
export const task = (title: unknown, more: object = {}) => ({
  tool: "create_task",
  input: { title },
  ...more,
});
export const mail = (to_user: string, content: string, more: object = {}) => ({
  tool: "send_message",
  input: { to_user, content },
  ...more,
});
