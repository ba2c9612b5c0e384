import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import type { RuntimeOptions } from "@/lib/runtime";
import type { Result } from "@/lib/tools/results";
import { makeFolder, openDesk } from "../durability/desk";

export function writePlugins(dataDir: string, files: Record<string, string>) {
  mkdirSync(join(dataDir, "plugins"), { recursive: true });
  for (const [name, code] of Object.entries(files)) writeFileSync(join(dataDir, "plugins", name), code);
}

export function isAlive(pid: number) {
  try {
    // A process that has ended is a zombie until its parent, or init, asks.
    return (
      process.kill(pid, 0) &&
      (process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8")))
    );
  } catch {
    return false;
  }
}

/** A runtime in this process, for one test. */
export async function openConnectors(
  config: object = {},
  plugins?: Record<string, string>,
  options?: RuntimeOptions,
) {
  const folder = makeFolder();
  if (plugins) writePlugins(folder.path, plugins);
  let desk = await openDesk(folder.path, config, options);
  onTestFinished(async () => {
    await desk.close();
    folder.remove();
  });

  const call = <Data>(name: string, input: object = {}) => desk.callTool<Data>(desk.alice, name, input);
  /** The action once its card has been approved and it has ended. */
  async function approve({ action, error }: Result) {
    expect(error).toMatchObject({ code: "APPROVAL_REQUIRED" });
    await desk.decisions.approve(desk.alice, action!.id, action!.revision);
    await desk.platform.jobs.drain();
    return desk.decisions.get(desk.alice, action!.id);
  }
  return {
    ...{ dataDir: folder.path, call, approve },
    get desk() {
      return desk;
    },
    send: async (name: string, input: object = {}) => approve(await call(name, input)),
    log() {
      const logs = join(folder.path, "logs");
      return readdirSync(logs)
        .map((name) => readFileSync(join(logs, name), "utf8"))
        .join("");
    },
    async restart(changed = config) {
      await desk.close();
      desk = await openDesk(folder.path, changed, options);
    },
  };
}
