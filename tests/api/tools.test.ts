import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { afterAll, beforeAll, expect, test } from "vitest";
import { z } from "zod";
import type { EventList } from "@/lib/office/calendar/event";
import type { MessageList } from "@/lib/office/messages/search-messages";
import type { TaskList } from "@/lib/office/tasks/list-tasks";
import { HTTP_STATUS } from "@/lib/platform/errors";
import type { ToolListing } from "@/lib/tools/registry";
import { type SmtpServer, startSmtpServer } from "../support/smtp-server";
import { ics, perform } from "./calendar/diary";
import { expectError, type Member, useHarness } from "./harness";

let smtp: SmtpServer;
const office = useHarness(async () => {
  const url = join(office.dataDir, "shop.db");
  new Database(url).exec("CREATE TABLE orders (amount INTEGER)");
  const databases = { shop: { url, tables: ["orders"] } };
  writeFileSync(join(office.dataDir, "config.yaml"), JSON.stringify({ databases }));
  return { DESKHAND_SMTP_URL: (smtp = await startSmtpServer()).url };
});
afterAll(() => smtp.close());
let ada: Member, tools: ToolListing[];

beforeAll(async () => {
  ada = await office.join("Ada");
  await office.runtime.sampleOffice.add(ada.user);
  tools = (await ada.request<{ tools: ToolListing[] }>("GET", "/tools")).data.tools;
});

const UPLOADS: Record<string, [method: string, path: string, body: string]> = {
  store_upload: ["PUT", "/files/a.md", "Text"],
  import_calendar: ["POST", "/calendars/import", ics("UID:1|DTSTART:20300304")],
  import_contacts: ["POST", "/contacts/import", "Name,Email\nCy,cy@example.org"],
};

test("every tool's examples and data fit the schemas that it declares", async () => {
  const task = (await ada.tool<TaskList>("list_tasks")).data.tasks[0]!;
  const message = (await ada.tool<MessageList>("search_messages")).data.messages[0]!;
  const { event } = await perform(ada, "create_event", { title: "Planning", start: "2030-03-04 09:00" });
  const [invitation] = (await ada.tool<EventList>("search_events", { query: "pilot" })).data.events;
  const { contact } = await perform<{ contact: { id: string } }>(ada, "save_contact", { name: "Di" });
  for (const path of ["notes/old.md", "1.md", "2.md"]) await ada.tool("write_file", { path, content: "" });
  const { deleted } = await perform<{ deleted: { trash_id: string }[] }>(ada, "delete_file", {
    path: ["1.md", "2.md"],
  });
  const { reminder } = await perform<{ reminder: { id: string } }>(ada, "create_reminder", {
    when: "tomorrow",
  });
  const realIds: Record<string, object> = {
    cancel_reminder: { id: reminder.id },
    ...Object.fromEntries(["update_task", "delete_task"].map((name) => [name, { id: task.id }])),
    ...Object.fromEntries(
      ["read_event", "update_event", "delete_event"].map((name) => [name, { id: event.id }]),
    ),
    respond_to_event: { id: invitation!.id },
    delete_contact: { id: contact.id },
    ...Object.fromEntries(
      ["read_message", "forward_message", "archive_messages", "delete_messages", "restore_messages"].map(
        (name) => [name, { id: message.id }],
      ),
    ),
    create_task_from_message: { id: message.id },
    restore_file: { id: deleted[0]!.trash_id },
    delete_for_good: { id: deleted[1]!.trash_id },
    set_file_type: { path: "sample/travel-policy.md" },
    save_attachment: { path: "sample/travel-policy.md" },
    read_file: { path: "sample/travel-policy.md" },
  };
  expect(tools.length).toBeGreaterThan(5);
  for (const { name, examples, input_schema, output_schema } of tools) {
    for (const example of examples)
      expect(z.fromJSONSchema(input_schema).safeParse(example).error, name).toBeUndefined();
    const upload = UPLOADS[name];
    const answer = await (upload
      ? ada.request(...upload)
      : ada.tool(name, { ...examples[0], ...realIds[name] }));
    if (answer.status === 202) await ada.approve(answer.action);
    const data = answer.action ? (await ada.ended(answer.action.id)).result : answer.data;
    expect(z.fromJSONSchema(output_schema).safeParse(data).error, name).toBeUndefined();
    expect(Object.keys(data as object).sort(), name).toEqual(Object.keys(output_schema.properties!).sort());
  }
});

test("no value in any field of any tool gives a server error", async () => {
  const values = [
    null,
    true,
    -1,
    1e308,
    "",
    "a\0b",
    "\ud800x",
    '["\\u0000\\ud800"]',
    ["\0\ud800"],
    [[]],
    { a: 1 },
    "x".repeat(200_000),
  ];
  // In this process, since these are thousands of calls.
  const caller = { user: ada.user, surface: "http", requestId: "any", canApprove: false } as const;
  const crashes: unknown[] = [];
  for (const { name, examples, input_schema } of tools) {
    for (const field of [...Object.keys(input_schema.properties!), "__proto__", "\0\ud800"]) {
      const answers = await Promise.all(
        values.map((value) => office.runtime.callTool(caller, name, { ...examples[0], [field]: value })),
      );
      answers.forEach(({ error }, index) => {
        if (error && (HTTP_STATUS[error.code] >= 500 || error.message.length > 1000))
          crashes.push({ name, field, index, error: error.code });
      });
    }
  }
  expect(crashes).toEqual([]);
});

test("an unknown tool or field is answered with the real ones", async () => {
  const [tool, field] = [await ada.tool("make_task"), await ada.tool("create_task", { name: "A task" })];
  expectError(tool, "RESOURCE_NOT_FOUND");
  expect(tool.error.message).toContain("create_task");
  expectError(field, "VALIDATION_ERROR", "name");
  expect(field.error.message).toContain("title");
});

test.each([
  ["(15 + 7) * 3", "66"],
  ["0.1+0.2", "0.3"],
  ["（２００＋４０）×15%", "36"],
  ["10^21", "1000000000000000000000"],
])("execute_calculation: %s is %s", async (expression, result) => {
  expect((await ada.tool("execute_calculation", { expression })).data).toMatchObject({ result });
});

test.each([
  ["1/0", "VALIDATION_ERROR"],
  ["process.version", "VALIDATION_ERROR"],
  ["9**9**9", "LIMIT_EXCEEDED"],
  [`${"1+".repeat(500)}1`, "LIMIT_EXCEEDED"],
] as const)("execute_calculation refuses case %#", async (expression, code) => {
  expectError(await ada.tool("execute_calculation", { expression }), code, "expression");
});
