import type { Platform } from "@/lib/platform/services";
import { MAIL_TOPIC } from "../store";
import { accountsWithChanges } from "./changes";
import { Session } from "./session";
import type { Request } from "./sync-account";

/** Limits the syncs that only the clock has asked for. One that has run for long, as a first sync does, is not counted. */
const MOST_ROUTINE = 6;
const LONG_MS = 30_000;

interface Job extends Request {
  done: Promise<void>;
  startedAt: number;
  /** A change, or new mail, came while it ran. */
  isOutrun: boolean;
}

/** Decides when mail accounts are synced. Each has one job at a time, so a slow server holds up only its own. */
export class MailSyncer {
  private readonly jobs = new Map<string, Job>();
  private readonly sessions = new Map<string, Session>();
  private readonly haveNewMail = new Set<string>();
  private isListening = false;

  constructor(private readonly platform: Platform) {}

  /** Starts what is due, and waits for none of it. From the first call on, a local change is pushed at once. */
  async startDue(): Promise<void> {
    const { db, now, events } = this.platform;
    if (!this.isListening) events.listen(MAIL_TOPIC, () => this.wake());
    this.isListening = true;

    const changed = await accountsWithChanges(db, now());
    const syncs = await db.mailSync.findMany({
      select: { accountId: true, dueAt: true, failures: true },
      orderBy: { dueAt: "asc" },
    });
    for (const id of this.sessions.keys())
      if (!this.jobs.has(id) && !syncs.some(({ accountId }) => accountId === id)) this.endSession(id);

    for (const { accountId, dueAt, failures } of syncs) {
      const isUrgent = failures === 0 && (changed.includes(accountId) || this.haveNewMail.has(accountId));
      const job = this.jobs.get(accountId);
      if (job) job.isOutrun ||= isUrgent;
      else if (isUrgent || (dueAt <= now() && this.hasRoom())) void this.start(accountId, false);
    }
  }

  /** Resolves once the server has been looked at anew and all is fetched. How it went is stored with the account. */
  async syncNow(accountId: string): Promise<void> {
    for (let job; (job = this.jobs.get(accountId));) {
      job.isAsked = true;
      await job.done;
      if (!job.isAsked) return;
    }
    await this.start(accountId, true);
  }

  /** Cuts an account's sync short and hangs up. A write in flight is looked into by the next one. */
  async stop(accountId: string): Promise<void> {
    this.endSession(accountId);
    await this.jobs.get(accountId)?.done;
  }

  close(): void {
    for (const accountId of this.sessions.keys()) this.endSession(accountId);
  }

  private hasRoom(): boolean {
    const young = [...this.jobs.values()].filter(({ startedAt }) => performance.now() - startedAt < LONG_MS);
    return young.length < MOST_ROUTINE;
  }

  private wake(): void {
    if (this.isListening) this.platform.jobs.start("mail-sync", () => this.startDue());
  }

  private endSession(accountId: string): void {
    this.sessions.get(accountId)?.close();
    this.sessions.delete(accountId);
  }

  private sessionOf(accountId: string): Session {
    const onNewMail = () => {
      this.haveNewMail.add(accountId);
      this.wake();
    };
    const session = this.sessions.get(accountId) ?? new Session(this.platform, accountId, onNewMail);
    this.sessions.set(accountId, session);
    return session;
  }

  private async start(accountId: string, isAsked: boolean): Promise<void> {
    const { platform } = this;
    if (platform.jobs.isClosed) return;
    const session = this.sessionOf(accountId);
    this.haveNewMail.delete(accountId);
    // The parsers are loaded only where somebody has an account.
    const work = import("./sync-account").then(({ syncAccount }) =>
      syncAccount(platform, accountId, session, job),
    );
    const end = () => {
      this.jobs.delete(accountId);
      if (job.isOutrun) this.wake();
    };
    const job: Job = { isAsked, isOutrun: false, startedAt: performance.now(), done: work.then(end, end) };
    this.jobs.set(accountId, job);
    platform.jobs.start("mail-sync", () => work);
    await job.done;
  }
}
