import { readLayers } from "@/lib/platform/config/layers";
import { createRuntime, type Runtime } from "@/lib/runtime";

export async function withRuntime(work: (runtime: Runtime) => Promise<void>): Promise<void> {
  const runtime = await createRuntime(await readLayers(process.env));
  try {
    await work(runtime);
  } finally {
    await runtime.close();
  }
}
