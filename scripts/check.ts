// What `npm test` runs once everything is built. Name stages to run only those: npm test -- lint types
import { spawn } from "node:child_process";
import { once } from "node:events";
import { provideBrowser } from "./browser";
import { provideDovecot } from "./dovecot";
import { providePostgres } from "./postgres";
import { provideRadicale } from "./radicale";

const STAGES: Record<string, string[]> = {
  format: ["node_modules/prettier/bin/prettier.cjs", "--check", "--log-level=warn", "."],
  lint: ["node_modules/eslint/bin/eslint.js", "--max-warnings=0", "."],
  types: ["node_modules/typescript/bin/tsc"],
  server: ["node_modules/vitest/vitest.mjs", "run"],
  browser: ["node_modules/@playwright/test/cli.js", "test"],
};

/** The first three use one core each, and so run side by side. */
const ROUNDS = [["format", "lint", "types"], ["server"], ["browser"]];

async function passes(name: string): Promise<boolean> {
  console.log(`\nChecking: ${name}`);
  if (name === "server") provideRadicale();
  if (name === "server") provideDovecot();
  if (name === "server") providePostgres();
  if (name === "browser") provideBrowser();
  const [status] = (await once(spawn(process.execPath, STAGES[name]!, { stdio: "inherit" }), "close")) as [
    number | null,
  ];
  return status === 0;
}

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !STAGES[name]);
if (unknown)
  throw new Error(`There is no stage "${unknown}". The stages are: ${Object.keys(STAGES).join(", ")}.`);

for (const round of ROUNDS) {
  const outcomes = await Promise.all(
    round.filter((name) => asked.length === 0 || asked.includes(name)).map(passes),
  );
  if (outcomes.includes(false)) process.exit(1);
}
