// Scoring by outcome. As in the benchmark, tables are compared without regard to case, but for lists and boards.
//
// Deskhand's way of doing a thing counts as the benchmark's in these cases, and no others:
// 1. A forward's subject opens with "Fwd:" for "FW:", and its text with a block of the original's headers.
// 2. One mail to several people is one mail to each.
// 3. The notice in a colleague's Deskhand inbox of an invitation, a cancellation or an assignment is not a mail.
// 4. A mail's text is compared without the line break that SMTP puts at its end.
// Rows are compared by content, since Deskhand has ids of its own.
import type { Agenda } from "@/lib/office/calendar/event";
import type { TaskList } from "@/lib/office/tasks/list-tasks";
import { statusNamed } from "@/lib/office/tasks/spellings";
import type { Caller } from "@/lib/platform/auth/user";
import type { PageInfo } from "@/lib/tools/paging";
import type { Runtime } from "@/lib/runtime";
import type { ReceivedMail } from "../../tests/support/smtp-server";
import type { EventRow, Request, Sandbox, TaskRow } from "./sandbox";

/** One line for each event, task, mail in the mailbox and mail that left. */
export type Outcome = string[];

const FORWARD_HEAD = /^-+ Forwarded message -+\n(?:.+\n)+\n/;

const line = (...cells: unknown[]) => JSON.stringify(cells);
const lower = (...cells: string[]) => cells.map((cell) => cell.toLowerCase());

const eventLine = (row: Omit<EventRow, "event_id">) =>
  line("event", ...lower(row.event_name, row.participant_email), row.event_start, Number(row.duration));
const taskLine = (row: Omit<TaskRow, "task_id">) =>
  line(
    "task",
    ...lower(row.task_name, row.assigned_to_email),
    statusNamed(row.list_name),
    row.due_date,
    row.board,
  );
const keptLine = (folder: string, subject: string, time: number) => line(folder, subject, time);
const sentLine = (to: string, subject: string, body: string) =>
  line("mailed", ...lower(to, subject, body.trimEnd()));

/** The sandbox after these of the benchmark's actions. */
export function expectedOutcome(sandbox: Sandbox, actions: Request["actions"]): Outcome {
  const events = new Map(sandbox.events.map((row) => [row.event_id, row]));
  const tasks = new Map(sandbox.tasks.map((row) => [row.task_id, row]));
  const mails = new Map(sandbox.mails.map((row) => [row.email_id, row]));
  const added: string[] = [];
  for (const { tool, args } of actions) {
    const { event_id = "", task_id = "", email_id = "", recipient = "", subject = "", body = "" } = args;
    const [change, mail] = [{ [args.field!]: args.new_value! }, mails.get(email_id)!];
    const effects: Record<string, () => unknown> = {
      "calendar.create_event": () => added.push(eventLine(args as EventRow)),
      "calendar.update_event": () => events.set(event_id, { ...events.get(event_id)!, ...change }),
      "calendar.delete_event": () => events.delete(event_id),
      "email.send_email": () => added.push(sentLine(recipient, subject, body)),
      "email.forward_email": () => added.push(sentLine(recipient, `FW: ${mail.subject}`, mail.body)),
      "project_management.create_task": () => added.push(taskLine(args as TaskRow)),
      "project_management.update_task": () => tasks.set(task_id, { ...tasks.get(task_id)!, ...change }),
    };
    if (!effects[tool])
      throw new Error(`The scorer knows ${Object.keys(effects).join(", ")}, but not ${tool}.`);
    effects[tool]();
  }
  const kept = sandbox.mails.map((mail) =>
    keptLine(
      mail["inbox/outbox"].replace("outbox", "sent"),
      mail.subject,
      Date.parse(`${mail.sent_datetime}Z`),
    ),
  );
  return [...[...events.values()].map(eventLine), ...[...tasks.values()].map(taskLine), ...kept, ...added];
}

async function everyPage<Page extends PageInfo>(
  runtime: Runtime,
  caller: Caller,
  tool: string,
  input: object,
): Promise<Page[]> {
  const { data, error } = await runtime.callTool<Page>(caller, tool, input);
  if (!data) throw new Error(error!.message);
  const cursor = data.next_cursor;
  return [data, ...(cursor ? await everyPage<Page>(runtime, caller, tool, { ...input, cursor }) : [])];
}

/** The office as it stands. `received` is what the SMTP server got. */
export async function actualOutcome(
  runtime: Runtime,
  caller: Caller,
  received: ReceivedMail[],
): Promise<Outcome> {
  const years = { start_date: "2020-01-01", end_date: "2029-12-31" };
  const events = (await everyPage<Agenda>(runtime, caller, "query_calendar", years)).flatMap(
    ({ events }) => events,
  );
  const tasks = (await everyPage<TaskList>(runtime, caller, "list_tasks", {})).flatMap(({ tasks }) => tasks);
  // The copy of a mail that left is left out. A draft or an internal message is not, and so fails a request.
  const left = received.map(({ messageId }) => messageId);
  const messages = await runtime.platform.db.message.findMany({ where: { userId: caller.user.id } });
  return [
    ...events.map(({ title, attendees, start, end }) =>
      eventLine({
        ...{ event_name: title, participant_email: attendees.map(({ email }) => email).join() },
        event_start: start.slice(0, 19).replace("T", " "),
        duration: String((Date.parse(end) - Date.parse(start)) / 60_000),
      }),
    ),
    ...tasks.map(({ title, assignee, status, due_date, project }) =>
      taskLine({
        ...{ task_name: title, assigned_to_email: assignee?.email ?? "" },
        ...{ list_name: status.replace("_", " "), due_date: due_date ?? "", board: project ?? "" },
      }),
    ),
    ...messages
      .filter(({ headerId }) => !left.includes(headerId!))
      .map(({ folder, subject, sentAt }) => keptLine(folder, subject ?? "", Number(sentAt))),
    ...received.flatMap(({ to, subject, text }) =>
      to.map((address) => sentLine(address, subject.replace(/^Fwd:/, "FW:"), text.replace(FORWARD_HEAD, ""))),
    ),
  ];
}

/** The lines that are missing (-) or extra (+), counting repeats. None means that the two are equal. */
export function differences(expected: Outcome, actual: Outcome): string[] {
  const surplus = new Map<string, number>();
  for (const one of expected) surplus.set(one, (surplus.get(one) ?? 0) - 1);
  for (const one of actual) surplus.set(one, (surplus.get(one) ?? 0) + 1);
  return [...surplus].flatMap(([one, count]) =>
    Array<string>(Math.abs(count)).fill(`${count > 0 ? "+" : "-"} ${one}`),
  );
}
