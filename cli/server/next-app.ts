import { existsSync, readFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import { AppError } from "@/lib/platform/errors";
import { PACKAGE_ROOT } from "@/lib/platform/package-root";

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

function readBuilt(name: string): string {
  const path = join(PACKAGE_ROOT, ".next", name);
  if (existsSync(path)) return readFileSync(path, "utf8");
  throw new AppError("RESOURCE_NOT_FOUND", {
    en: 'The pages are not built. Run "npm run build" first, or use "npm start".',
    zh: '页面尚未构建。请先运行 "npm run build"，或直接使用 "npm start"。',
  });
}

export async function startNext(dev: boolean): Promise<{ handle: Handler; buildId: string }> {
  Object.assign(process.env, { NODE_ENV: dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
  if (!dev) {
    // As Next's own standalone server does. Otherwise each start loads a compiler just to read next.config.ts.
    const { config } = JSON.parse(readBuilt("required-server-files.json")) as { config: unknown };
    process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(config);
  }
  const { default: next } = await import("next");
  const app = next({ dev, dir: PACKAGE_ROOT, quiet: !dev });
  // Next prints how long its config took, even when quiet, which would spoil --output json.
  const { log } = console;
  if (!dev) console.log = () => {};
  await app.prepare().finally(() => (console.log = log));
  return { handle: app.getRequestHandler(), buildId: dev ? "dev" : readBuilt("BUILD_ID") };
}
