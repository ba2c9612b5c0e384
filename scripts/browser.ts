import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

function onPath(names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** CHROMIUM_PATH, then the machine's own Chromium, then one that Playwright has downloaded. */
export function findBrowser(): string | undefined {
  return process.env.CHROMIUM_PATH ?? onPath(NAMES) ?? [chromium.executablePath()].find(existsSync);
}

/** Debian's package where we may install one, since Playwright's download does not come from a package registry. */
export function installBrowser(): void {
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, {
      stdio: "inherit",
      env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
    });
  if (process.getuid?.() === 0 && onPath(["apt-get"])) {
    run("apt-get", "update", "-qq");
    run("apt-get", "install", "-y", "-qq", "--no-install-recommends", "chromium");
  } else {
    run(process.execPath, "node_modules/@playwright/test/cli.js", "install", "chromium");
  }
}
