// Runs a few simple commands from the bundle, and keeps the code that V8 compiled for them.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { PassThrough } from "node:stream";
import v8 from "node:v8";
import { Chunks } from "@/cli/chunks";
import { ENVIRONMENT_KEYS } from "@/lib/platform/config/schema";

const COMMANDS = [
  "--help",
  "user add --name Ada --email ada@example.com",
  "tool execute_calculation --expression 1+1",
  "tool create_task --title Budget --due-date Friday",
  "tool list_tasks --output json",
];

/** Returns the chunks that they loaded. */
export async function warmUp(folder: string): Promise<string[]> {
  // A cache is good only under the flags that it was made with, and a start loads it before the database sets one.
  Object.assign(v8, { setFlagsFromString: () => {} });
  const chunks = new Chunks(resolve(folder));
  const { runCli } = chunks.load("./run.cjs") as typeof import("@/cli/run");
  const dataDir = mkdtempSync(join(tmpdir(), "deskhand-build-"));
  // Empty values hide those in the checkout's .env, which may name the real database.
  const hidden = Object.fromEntries(Object.keys(ENVIRONMENT_KEYS).map((name) => [name, ""]));
  const output = new PassThrough();
  try {
    for (const line of COMMANDS) {
      const host = { env: { ...hidden, DESKHAND_DATA_DIR: dataDir }, stdout: output, stderr: output };
      // A mistake in .env is for the real start to report. It only makes this cache smaller.
      await runCli(line.split(" "), host);
    }
  } finally {
    rmSync(dataDir, { recursive: true, force: true });
  }
  chunks.saveCaches();
  return chunks.names;
}
