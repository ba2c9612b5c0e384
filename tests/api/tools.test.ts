import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { afterAll, beforeAll, expect, test } from "vitest";
import { HTTP_STATUS } from "@/lib/platform/errors";
import type { ToolListing } from "@/lib/tools/registry";
import { type ApiServer, startApiServer } from "../support/api-server";
import { type SmtpServer, startSmtpServer } from "../support/smtp-server";
import { expectError, type Member, useHarness } from "./harness";

let smtp: SmtpServer, api: ApiServer;
const office = useHarness(async () => {
  const url = join(office.dataDir, "shop.db");
  new Database(url).exec("CREATE TABLE orders (amount INTEGER)");
  const databases = { shop: { url, tables: ["orders"] } };
  const apis = { crm: { base_url: (api = await startApiServer()).url } };
  writeFileSync(join(office.dataDir, "config.yaml"), JSON.stringify({ databases, apis }));
  return { DESKHAND_SMTP_URL: (smtp = await startSmtpServer()).url };
});
afterAll(() => Promise.all([smtp.close(), api.close()]));
let ada: Member, tools: ToolListing[];

beforeAll(async () => {
  ada = await office.join("Ada");
  await office.runtime.sampleOffice.add(ada.user);
  tools = (await ada.request<{ tools: ToolListing[] }>("GET", "/tools")).data.tools;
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
