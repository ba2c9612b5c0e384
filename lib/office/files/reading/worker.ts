// The worker's own program. It is a process, since a thread that overruns its heap can take the server with it.
import { promisify } from "node:util";
import { Worker } from "node:worker_threads";
import { type AppError, isAppError } from "@/lib/platform/errors";
import { type JobName, JOBS } from "./jobs";
import { MB, MOST_RESIDENT_MB } from "./limits";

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

// A thread of its own, so that it also sees a job that never yields, or one whose server has died.
const WATCHDOG = `setInterval(() => {
  if (process.memoryUsage.rss() > ${MOST_RESIDENT_MB * MB} || process.ppid !== ${process.ppid})
    process.kill(process.pid, "SIGKILL");
}, 50)`;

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

new Worker(WATCHDOG, { eval: true }).unref();
process.on("message", (request: Request) => void perform(request).then(send));
