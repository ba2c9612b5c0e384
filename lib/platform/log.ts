import { join } from "node:path";
import pino from "pino";
import roll from "pino-roll";

export type Logger = pino.Logger;

/** Name, code and stack only: libraries hang whole requests on their errors, keys and messages included. */
function describeError(error: unknown): unknown {
  if (!(error instanceof Error)) return String(error);
  const { code } = error as { code?: unknown };
  return { name: error.name, code, stack: error.stack, cause: error.cause && describeError(error.cause) };
}

export async function openLog(dataDir: string, level: string): Promise<Logger> {
  const file = await roll({
    file: join(dataDir, "logs", "deskhand.log"),
    size: "10m",
    limit: { count: 5, removeOtherLogFiles: true },
    mkdir: true,
    // Written at once, so that the last lines before a crash are there to read.
    sync: true,
    maxLength: 1_000_000,
  });
  // A full disk must not take the server down through its log.
  file.on("error", () => {});
  return pino({ level, timestamp: pino.stdTimeFunctions.isoTime, serializers: { err: describeError } }, file);
}
