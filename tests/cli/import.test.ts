import { mkdirSync, mkdtempSync, rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import type { EventList } from "@/lib/office/calendar/event";
import type { FileList } from "@/lib/office/files/list-files";
import { Client } from "../support/client";
import { Office } from "../support/office";
import { cliWith } from "./in-process";

const office = new Office();
const disk = mkdtempSync(join(tmpdir(), "deskhand-import-"));
const home = process.cwd();
let ada: Client;

const ICS = [
  ...["BEGIN:VCALENDAR", "VERSION:2.0", "BEGIN:VEVENT", "UID:fair", "SUMMARY:Book fair"],
  ...["DTSTART:20700301T090000Z", "END:VEVENT", "END:VCALENDAR"],
].join("\r\n");

function save(path: string, text = path) {
  mkdirSync(dirname(join(disk, path)), { recursive: true });
  writeFileSync(join(disk, path), text);
}

const cli = cliWith(() => office.environment());
const run = (...args: string[]) => cli.json(["import", ...args]);

const stored = async () => (await ada.tool<FileList>("list_files")).data.files.map(({ path }) => path);

beforeAll(async () => {
  await cli.json("user add --name Ada --email ada@example.com");
  ada = new Client(office, (await cli.json<{ token: string }>("token create")).data.token, "ada@example.com");
  process.chdir(disk);
});
afterAll(async () => {
  process.chdir(home);
  await office.close();
  rmSync(disk, { recursive: true });
});

test("a folder is imported whole, with or without a server, and again changes only what changed", async () => {
  for (const path of ["a.md", "合同/b.txt", ".git/config", "~$a.docx", "../secret.txt"]) save(`docs/${path}`);
  save("docs/fair.ics", ICS);
  symlinkSync("..", join(disk, "docs/合同/loop"));
  symlinkSync("../secret.txt", join(disk, "docs/outside.txt"));
  expect(await run("docs")).toMatchObject({ code: 0, ok: true, data: { added: 3, skipped: 4 } });

  await office.start();
  save("docs/a.md", "docs/A.md");
  expect(await run("docs/")).toMatchObject({ code: 0, data: { added: 0, updated: 1, unchanged: 2 } });
  expect(await stored()).toEqual(["docs/a.md", "docs/合同/b.txt"]);
  expect((await ada.tool<EventList>("search_events", { query: "fair" })).data.total).toBe(1);
  expect(await ada.actions("?tool=store_upload&surface=cli")).toHaveLength(3);
});

test("what cannot be imported is named, and stops nothing else", async () => {
  for (const path of ["huge.txt", "bad.ics", "x/same.txt", "y/same.txt", "team/plan.md"]) save(path);
  truncateSync(join(disk, "huge.txt"), 50 * 1024 * 1024 + 1);
  const { code, error, data } = await run(
    "missing",
    "huge.txt",
    "bad.ics",
    "x/same.txt",
    "y/same.txt",
    "team",
  );
  expect({ code, data }).toMatchObject({ code: 1, data: { added: 1, failed: 5 } });
  expect(error.message).toMatch(
    /^missing: .*\nhuge.txt: .*50 MB.*\nbad.ics: .*\ny\/same.txt: .*\nteam\/plan.md: /,
  );

  const shared = await cli.text("import team/. --to team");
  expect(shared).toMatchObject({ code: 0, stdout: "added   team/plan.md\n1 added\n" });
  expect(await run()).toMatchObject({ code: 2 });
});
