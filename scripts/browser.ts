import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { installPackage, onPath } from "./system";

/** Chromium without its windows, which runs the tests in much less time. */
const HEADLESS = "chromium-headless-shell";
const NAMES = [HEADLESS, "chromium", "chromium-browser", "google-chrome"];

/** CHROMIUM_PATH, then the machine's own Chromium, then one that Playwright has downloaded. */
export function findBrowser(): string | undefined {
  return process.env.CHROMIUM_PATH ?? onPath(NAMES) ?? [chromium.executablePath()].find(existsSync);
}

/** Debian's package where we may install one, since Playwright's download does not come from a package registry. */
export function provideBrowser(): void {
  if (process.env.CHROMIUM_PATH || onPath([HEADLESS])) return;
  try {
    installPackage(HEADLESS);
  } catch {
    // Other distributions have no package of this name.
  }
  if (findBrowser()) return;
  execFileSync(process.execPath, ["node_modules/@playwright/test/cli.js", "install", "chromium"], {
    stdio: "inherit",
  });
}
