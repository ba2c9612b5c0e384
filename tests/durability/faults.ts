import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";

const HOLD_LOCK = `
  const db = new (require("libsql"))(process.argv[1]);
  db.exec("PRAGMA busy_timeout=10000; BEGIN IMMEDIATE");
  console.log("locked");
  process.stdin.resume().on("end", () => db.exec("ROLLBACK"));`;

/** Has a second process take the database's write lock. Returns the function that lets it go. */
export async function lockDatabase(path: string): Promise<() => Promise<void>> {
  const holder = spawn(process.execPath, ["-e", HOLD_LOCK, path], { stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(holder, "close");
  const unlock = async () => {
    holder.stdin.end();
    await exited;
  };
  onTestFinished(unlock);
  await once(holder.stdout, "data");
  return unlock;
}

/** Linux has `prlimit`, with which a running process's disk can fill and empty again without privileges. */
export const CAN_FILL_DISK = !spawnSync("prlimit", ["--version"]).error;

/** The process can write to no file past this size. Node ignores SIGXFSZ, so such a write just fails. */
export function limitFileSize(pid: number, bytes: number | "unlimited"): void {
  execFileSync("prlimit", ["--pid", String(pid), `--fsize=${bytes}:`]);
}
