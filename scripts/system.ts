// Programs that the tests need from the machine.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function onPath(names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

let hasUpdated = false;

/** False if this is not a machine on which we may install Debian's packages. */
export function installPackage(name: string): boolean {
  if (process.getuid?.() !== 0 || !onPath(["apt-get"])) return false;
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  const apt = (...args: string[]) => execFileSync("apt-get", ["-qq", ...args], { stdio: "inherit", env });
  if (!hasUpdated) apt("update");
  hasUpdated = true;
  apt("install", "-y", "--no-install-recommends", name);
  return true;
}
