import { type ChildProcess, fork } from "node:child_process";
import { on } from "node:events";
import { join } from "node:path";
import { Semaphore } from "async-mutex";
import { AppError } from "@/lib/platform/errors";
import { PACKAGE_ROOT } from "@/lib/platform/package-root";
import { ranOutOfMemory } from "@/lib/platform/watchdog";
import type { JobName, JobOptions, JobResult } from "./jobs";
import { MB, MOST_HEAP_MB, MOST_SECONDS, needsTooMuchMemory, takesTooLong } from "./limits";
import type { Reply, Request } from "./worker";

const PROGRAM = join(PACKAGE_ROOT, "dist/cli/worker.js");
const IDLE_MS = 30_000;
/** After a larger file a worker is let go, so that what it still holds does not count against the next. */
const REUSED_UP_TO_BYTES = 8 * MB;

const places = new Semaphore(2);
const idle = new Map<ChildProcess, NodeJS.Timeout>();

interface Bounds {
  signal?: AbortSignal;
  /** Counted from when a worker is free. */
  seconds?: number;
}

function letGo(worker: ChildProcess): void {
  clearTimeout(idle.get(worker));
  idle.delete(worker);
  worker.kill("SIGKILL");
}

function takeWorker(): ChildProcess {
  const [rested] = idle.keys();
  if (rested) {
    clearTimeout(idle.get(rested));
    idle.delete(rested);
    return rested;
  }
  const worker = fork(PROGRAM, {
    execArgv: [`--max-old-space-size=${MOST_HEAP_MB}`],
    env: { NODE_ENV: "production" },
    serialization: "advanced",
    stdio: "ignore",
  });
  worker.on("exit", () => letGo(worker)).on("error", () => letGo(worker));
  // Only a job's timer keeps a command running, never a worker.
  worker.unref();
  worker.channel?.unref();
  return worker;
}

function whyItEnded(worker: ChildProcess): Error {
  if (ranOutOfMemory(worker)) return needsTooMuchMemory();
  return new Error(`The worker ended with ${worker.signalCode ?? worker.exitCode}.`);
}

async function ask(worker: ChildProcess, request: Request, signal: AbortSignal): Promise<unknown> {
  const parts: unknown[] = [];
  // If it cannot be written, the worker has ended, and how it did says more.
  worker.send(request, () => {});
  for await (const [message] of on(worker, "message", { signal, close: ["exit"] })) {
    const reply = message as Reply;
    if (reply.kind === "result") return reply.value;
    if (reply.kind === "end") return parts;
    if (reply.kind === "refusal") throw new AppError(reply.code, reply.text, { field: reply.field });
    if (reply.kind === "failure") throw reply.error;
    parts.push(reply.value);
  }
  throw whyItEnded(worker);
}

async function runNow(request: Request, { signal, seconds = MOST_SECONDS }: Bounds): Promise<unknown> {
  signal?.throwIfAborted();
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(takesTooLong(seconds)), seconds * 1000);
  const stop = AbortSignal.any(signal ? [signal, late.signal] : [late.signal]);
  const worker = takeWorker();
  try {
    const result = await ask(worker, request, stop);
    if (request.bytes.length > REUSED_UP_TO_BYTES) letGo(worker);
    else idle.set(worker, setTimeout(letGo, IDLE_MS, worker).unref());
    return result;
  } catch (error) {
    letGo(worker);
    throw stop.aborted ? stop.reason : error;
  } finally {
    clearTimeout(timer);
  }
}

/** Runs a job of `jobs.ts` in a worker. Past its memory or time, it throws a LIMIT_EXCEEDED that names the limit. */
export function runJob<Name extends JobName>(
  name: Name,
  bytes: Buffer,
  options: JobOptions<Name>,
  bounds: Bounds = {},
): Promise<JobResult<Name>> {
  return places.runExclusive(() => runNow({ name, bytes, options }, bounds)) as Promise<JobResult<Name>>;
}
