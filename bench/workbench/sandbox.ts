// WorkBench (Styles et al., 2024) as it is on disk: a small office, and requests with the actions that answer them.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";

/** The benchmark has no time zone, so its times are read as UTC. */
export const NOW: Date = new Date("2023-11-30T00:00:00Z");

type Row<Column extends string> = Record<Column, string>;
export type EventRow = Row<"event_id" | "event_name" | "participant_email" | "event_start" | "duration">;
export type TaskRow = Row<"task_id" | "task_name" | "assigned_to_email" | "list_name" | "due_date" | "board">;
export type MailRow = Row<
  "email_id" | "inbox/outbox" | "sender/recipient" | "subject" | "sent_datetime" | "body"
>;

export interface Sandbox {
  addresses: string[];
  events: EventRow[];
  tasks: TaskRow[];
  mails: MailRow[];
}

export interface Request {
  id: string;
  query: string;
  template: string;
  actions: { tool: string; args: Record<string, string> }[];
}

const linesOf = (path: string) => readFileSync(path, "utf8").split(/\r?\n/).filter(Boolean);

export function readSandbox(folder: string): Sandbox {
  const path = (name: string) => join(folder, "sandbox", `${name}.csv`);
  const table = <Entry>(name: string) =>
    Papa.parse<Entry>(readFileSync(path(name), "utf8"), { header: true, skipEmptyLines: true }).data;
  return {
    addresses: linesOf(path("email_addresses")),
    events: table("calendar_events"),
    tasks: table("project_tasks"),
    mails: table<MailRow>("emails").map((mail) => ({ ...mail, body: mail.body.replaceAll("\\n", "\n") })),
  };
}

export function readRequests(folder: string): Request[] {
  return readdirSync(join(folder, "queries"))
    .sort()
    .flatMap((name) => linesOf(join(folder, "queries", name)))
    .map((line) => JSON.parse(line) as Request);
}
