import type { Logger } from "./log";

const GRACE_MS = 20_000;

/** Work that goes on apart from any request. A job only names a row, so recovery can start it again. */
export class Jobs {
  private readonly running = new Set<Promise<void>>();
  private hasClosed = false;
  private readonly grace = new AbortController();

  constructor(private readonly log: Logger) {}

  get isClosed(): boolean {
    return this.hasClosed;
  }

  /** Aborts a while after `close`, for work that may finish but must not hold up a stop. */
  get overdue(): AbortSignal {
    return this.grace.signal;
  }

  start(name: string, work: () => Promise<unknown>): void {
    if (this.isClosed) return;
    const job = work()
      .then(
        () => {},
        (err: unknown) => this.log.error({ err, job: name }, "A job failed and is left to recovery"),
      )
      .finally(() => this.running.delete(job));
    this.running.add(job);
  }

  /** Resolves once every job has ended, those that they started included. */
  async drain(): Promise<void> {
    while (this.running.size > 0) await Promise.all(this.running);
  }

  /** Starts nothing new. What is left stays in the database for the next start. */
  close(): void {
    this.hasClosed = true;
    setTimeout(() => this.grace.abort(), GRACE_MS).unref();
  }
}
