// Runs what docs/cli.md shows, with the built command on the PATH.
import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { useHarness } from "../api/harness";
import { blocksOf } from "../support/doc-examples";
import { BIN } from "../support/office";

const harness = useHarness();
const home = join(harness.dataDir, "home");

const blocks = (language: string) => blocksOf("cli.md", language);

function run(command: string, args: string[]) {
  const PATH = [home, dirname(process.execPath), process.env.PATH].join(":");
  return promisify(execFile)(command, args, { cwd: home, env: harness.environment({ PATH, HOME: home }) });
}

const titles = async () => (await harness.runtime.platform.db.task.findMany()).map(({ title }) => title);

test("the examples run, in order", async () => {
  mkdirSync(home);
  symlinkSync(BIN, join(home, "deskhand"));
  const script = blocks("bash").join("").replace("https://desk.example.com", harness.url);
  const { stdout } = await run("bash", ["-ec", script]);
  for (const shown of ["result\t-2", "Sent · ", "deposit by March", "added   team/notes.txt"])
    expect(stdout).toContain(shown);
});

test("the editor's tasks run", async () => {
  const values: Record<string, string> = {
    file: join(home, "notes.txt"),
    selectedText: "--fix $this",
    lineNumber: "1",
  };
  const { tasks } = JSON.parse(blocks("json")[0]!) as { tasks: { command: string; args: string[] }[] };
  const fill = (arg: string) => arg.replace(/\$\{(\w+)\}/g, (_, name: string) => values[name]!);
  await Promise.all(tasks.map(({ command, args }) => run(command, args.map(fill))));
  expect(await titles()).toContain("--fix $this");
});

test("the git hook makes one task, even if the commit is amended", async () => {
  await run("git", ["init"]);
  writeFileSync(join(home, ".git/hooks/post-commit"), blocks("sh")[0]!, { mode: 0o755 });
  const commit = ["-c", "user.name=Ada", "-c", "user.email=ada@example.com", "commit", "--allow-empty"];
  await run("git", [...commit, "-m", "Add totals\n\nFollow-up: Check the rounding"]);
  await run("git", [...commit, "--amend", "-m", "Add the totals\n\nFollow-up: Check the rounding"]);
  expect((await titles()).filter((title) => title === "Check the rounding")).toHaveLength(1);
});

test("the cron line runs with no server", async () => {
  await harness.stop("SIGTERM");
  const command = /^(\S+ ){5}(.*)/m.exec(blocks("crontab")[0]!)![2]!;
  // Cron ends a command at a bare percent sign.
  await run("sh", ["-c", command.split(/(?<!\\)%/, 1)[0]!.replaceAll("\\%", "%")]);
  expect(readFileSync(join(home, "briefing.log"), "utf8")).toContain("5 of 5");
});
