import { Worker } from "node:worker_threads";

/**
 * For a child process: kills it once it outgrows its memory or its parent has died. It watches from a thread of its
 * own, so that it also sees work that never yields. A negative `victim` is a whole process group.
 */
export function startWatchdog(mostResidentMb: number, victim: number = process.pid): void {
  const watch = `setInterval(() => {
    if (process.memoryUsage.rss() > ${mostResidentMb * 2 ** 20} || process.ppid !== ${process.ppid})
      process.kill(${victim}, "SIGKILL");
  }, 50)`;
  new Worker(watch, { eval: true }).unref();
}

/** V8 aborts when the heap is full, and the watchdog kills. */
export function ranOutOfMemory(child: { exitCode: number | null; signalCode: string | null }): boolean {
  return child.exitCode === 134 || ["SIGABRT", "SIGTRAP", "SIGKILL"].includes(child.signalCode ?? "");
}
