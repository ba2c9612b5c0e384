// The worker's own program. It is a process, since a thread that overruns its heap can take the server with it.
import { promisify } from "node:util";
import { type AppError, isAppError } from "@/lib/platform/errors";
import { startWatchdog } from "@/lib/platform/watchdog";
import { type JobName, JOBS } from "./jobs";
import { MOST_RESIDENT_MB } from "./limits";

export interface Request {
  name: JobName;
  bytes: Buffer;
  options: unknown;
}

export type Reply =
  | { kind: "part" | "result"; value: unknown }
  | { kind: "end" }
  | ({ kind: "refusal" } & Pick<AppError, "code" | "text" | "field">)
  | { kind: "failure"; error: unknown };

const send: (reply: Reply) => Promise<unknown> = promisify(process.send!.bind(process));

async function perform({ name, bytes, options }: Request): Promise<Reply> {
  try {
    const job = (await JOBS[name]()) as (bytes: Buffer, options: unknown) => unknown;
    const value = await job(bytes, options);
    if (!(Symbol.asyncIterator in Object(value))) return { kind: "result", value };
    for await (const part of value as AsyncIterable<unknown>) await send({ kind: "part", value: part });
    return { kind: "end" };
  } catch (error) {
    if (!isAppError(error)) return { kind: "failure", error };
    return { kind: "refusal", code: error.code, text: error.text, field: error.field };
  }
}

startWatchdog(MOST_RESIDENT_MB);
process.on("message", (request: Request) => void perform(request).then(send));
