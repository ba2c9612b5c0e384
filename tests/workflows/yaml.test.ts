import { readFileSync } from "node:fs";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import type { WorkflowList } from "@/lib/workflows/list-workflows";
import { templatesIn } from "@/lib/workflows/templates";
import { type Person, Rig } from "./rig";

const rig = new Rig();

const load = (who: Person, file: string | Buffer, replace = true) =>
  rig.desk.workflows.import(who.caller, Buffer.from(file), { replace });
const read = async (who: Person, name: string) =>
  (await who.perform<WorkflowList>("list_workflows", { name })).workflows[0]!;

const FILE = `name: 每周例行
steps:
  - tool: create_task # a comment
    input:
      title: 整理本周的会议纪要并发送给大家
      notes: 007
`;

test("every template comes back the same from its file", async () => {
  const ann = await rig.join();
  for (const template of templatesIn("en")) {
    const { yaml } = await rig.desk.workflows.export(ann.user, template.name);
    expect((await load(ann, yaml)).data).toMatchObject({ remarks: [] });
    expect(await read(ann, template.name)).toMatchObject({ ...template, id: expect.any(String) });
  }
});

test("the manual's example runs on the sample office", async () => {
  const ann = await rig.join();
  await rig.desk.sampleOffice.add(ann.user);
  const manual = readFileSync(new URL("../../docs/workflows.md", import.meta.url), "utf8");
  expect((await load(ann, /```yaml\n([^`]*)/.exec(manual)![1]!)).error).toBeNull();
  const { steps } = await ann.start("Friday orders");
  expect(steps[3]!.action!.preview.body).toMatch(/^Orders came to \d+(\.\d+)?\.$/);
});

test("a file gives the same workflow however it was saved", async () => {
  const ann = await rig.join({ locale: "zh" });
  const steps = [{ tool: "create_task", input: { title: "整理本周的会议纪要并发送给大家", notes: "007" } }];
  for (const file of [
    FILE,
    `\uFEFF---\n\n${FILE.replaceAll("\n", "\r\n")}`,
    iconv.encode(FILE, "utf16le", { addBOM: true }),
    iconv.encode(FILE, "gbk"),
    FILE.replaceAll("\n", "\r"),
    "```yaml\n" + FILE.replace(/^ +|(?<=:) /gm, (spaces) => "\u00a0".repeat(spaces.length)) + "```\n",
    FILE.replace("name", "Name").replace("steps", "STEPS").replace("tool", "Tool"),
    JSON.stringify({ name: "每周例行", steps }),
  ]) {
    expect((await load(ann, file)).error).toBeNull();
    expect((await read(ann, "每周例行")).steps).toEqual(steps);
  }
  expect((await load(ann, FILE, false)).error?.code).toBe("CONFLICT");
});

test.each([
  ["a channel taken for a comment", FILE.replace("007", "#ops"), /^Line 6: .*quotes/],
  ["text cut short by a #", FILE.replace("007", "See #12 first"), /^Line 6: .*quotes/],
  ["braces taken for a map", FILE.replace("007", "{{$inputs.a}}"), /^Line 6: .*quotes/],
  ["a condition taken for a tag", `${FILE}    if: !$inputs.quiet\n`, /^Line 7: .*quotes/],
  ["a word taken for an anchor", FILE.replace("007", "&co are here"), /^Line 6: .*quotes/],
  ["a second workflow", `${FILE}---\n${FILE}`, /^Line 7: .*one workflow/],
  ["a tab", FILE.replace("    input", "\tinput"), /^Line 4: /],
  ["another kind of file", "a,b\n1,2", /not a workflow file/],
  [
    "an alias that multiplies",
    `a: &a [1,1,1,1,1,1,1,1,1,1,1]\nb: &b [${"*a,".repeat(11)}]\nsteps: [${"*b,".repeat(11)}]`,
    /not a workflow file/,
  ],
])("%s is refused with its cause", async (_what, file, message) => {
  await expect(load(await rig.join(), file)).rejects.toThrow(message);
});
