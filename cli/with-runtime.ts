import { type Flags, type Layers, readLayers } from "@/lib/platform/config/layers";
import { createRuntime, type Runtime } from "@/lib/runtime";
import { CLIENT_VARIABLES } from "./desk/options";
import type { Host } from "./terminal/terminal";

export function layersOf(env: Host["env"], flags?: Flags): Promise<Layers> {
  const settings = Object.entries(env).filter(([name]) => !CLIENT_VARIABLES.includes(name));
  return readLayers(Object.fromEntries(settings), flags);
}

export async function withRuntime(
  work: (runtime: Runtime) => Promise<void>,
  env: Host["env"] = process.env,
): Promise<void> {
  const runtime = await createRuntime(await layersOf(env));
  try {
    await work(runtime);
  } finally {
    await runtime.close();
  }
}
