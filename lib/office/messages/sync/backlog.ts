// The mail that has yet to be fetched, in the order in which it matters.
import { rankOf, type Role, type ServerFolder } from "./folders";

interface Queue {
  folder: ServerFolder;
  /** Both ascend. `fresh` has arrived since the folder was last read. */
  fresh: number[];
  older: number[];
  /** The date of the oldest mail fetched from it so far. */
  reached: number;
}

export interface Batch {
  folder: ServerFolder;
  uids: number[];
}

const MOST_FRESH = 50;
const MAILS_AT_ONCE = 100;
const MOST_STRIKES = 3;

const TURNS: Record<Role, number> = { inbox: 0, sent: 0, drafts: 0, archive: 1, other: 1, trash: 2, all: 3 };

const keyOf = (folderId: number, uid: number) => `${folderId}:${uid}`;

/** Gives the mails that were given up one more try. */
export function pardon(strikes: Map<string, number>): void {
  for (const [key, count] of strikes) strikes.set(key, Math.min(count, MOST_STRIKES - 1));
}

export class Backlog {
  private readonly queues = new Map<number, Queue>();
  /** Mail from a batch that failed. It is fetched one at a time and, if it fails again, last, so that a bad mail holds up no other. */
  private suspects: (Batch & { strikes: number })[] = [];
  /** Listed by the server, which then had no such mail. Not asked for again, so that a sync always ends. */
  private readonly absent = new Set<string>();

  constructor(private readonly strikes: Map<string, number>) {}

  get size(): number {
    const queued = [...this.queues.values()].map(({ fresh, older }) => fresh.length + older.length);
    return queued.reduce((sum, count) => sum + count, this.suspects.length);
  }

  get givenUp(): number {
    return [...this.strikes.values()].filter((count) => count >= MOST_STRIKES).length;
  }

  /** `newestStored` is the highest UID that the folder already has here. */
  set(folder: ServerFolder, missing: number[], newestStored: number | undefined): void {
    const reached = this.queues.get(folder.id)?.reached ?? Infinity;
    this.forget(folder.id);
    this.dropStrikes(folder.id, missing);
    const isStruck = (uid: number) => this.strikes.size > 0 && this.strikes.has(keyOf(folder.id, uid));
    this.suspect({ folder, uids: missing.filter(isStruck) });
    const isAbsent = (uid: number) => this.absent.size > 0 && this.absent.has(keyOf(folder.id, uid));
    const older = missing.filter((uid) => !isStruck(uid) && !isAbsent(uid));
    const canWait = newestStored === undefined && TURNS[folder.role] > 0 && older.length > MOST_FRESH;
    const fresh = canWait ? [] : older.slice(-MOST_FRESH).filter((uid) => uid > (newestStored ?? 0));
    older.length -= fresh.length;
    this.queues.set(folder.id, { folder, fresh, older, reached });
  }

  forget(folderId: number): void {
    this.queues.delete(folderId);
    this.suspects = this.suspects.filter(({ folder }) => folder.id !== folderId);
  }

  takeFresh(): Batch | undefined {
    const [queue] = [...this.queues.values()]
      .filter(({ fresh }) => fresh.length > 0)
      .sort((a, b) => rankOf(a.folder.role) - rankOf(b.folder.role));
    return queue && { folder: queue.folder, uids: queue.fresh.splice(0) };
  }

  /** Inbox and Sent go back in time together, so that no mail waits for an answer that is not here yet. */
  takeOlder(): Batch | undefined {
    if (this.suspects.at(-1)?.strikes === 1) return this.suspects.pop();
    const [queue] = [...this.queues.values()]
      .filter(({ older }) => older.length > 0)
      .sort(
        (a, b) =>
          TURNS[a.folder.role] - TURNS[b.folder.role] ||
          Number(a.reached < b.reached) - Number(a.reached > b.reached),
      );
    return queue ? { folder: queue.folder, uids: queue.older.splice(-MAILS_AT_ONCE) } : this.suspects.pop();
  }

  /** Struck before the try, since a mail may take the connection down with it. */
  noteTry({ folder, uids }: Batch): void {
    for (const uid of uids)
      this.strikes.set(keyOf(folder.id, uid), (this.strikes.get(keyOf(folder.id, uid)) ?? 0) + 1);
  }

  noteFetched({ folder, uids }: Batch, dateOf: Map<number, number>): void {
    for (const uid of uids) {
      this.strikes.delete(keyOf(folder.id, uid));
      if (!dateOf.has(uid)) this.absent.add(keyOf(folder.id, uid));
    }
    const queue = this.queues.get(folder.id);
    // The middle one, which a single wrong Date does not move.
    if (queue) queue.reached = [...dateOf.values()].sort((a, b) => a - b)[dateOf.size >> 1] ?? queue.reached;
  }

  /** Forgets the strikes of mail that has been fetched or deleted since. */
  private dropStrikes(folderId: number, missing: number[]): void {
    const keys = [...this.strikes.keys()].filter((key) => key.startsWith(`${folderId}:`));
    const left = new Set(keys.length > 0 ? missing.map((uid) => keyOf(folderId, uid)) : []);
    for (const key of keys) if (!left.has(key)) this.strikes.delete(key);
  }

  suspect({ folder, uids }: Batch): void {
    for (const uid of uids) {
      const strikes = this.strikes.get(keyOf(folder.id, uid))!;
      if (strikes < MOST_STRIKES) this.suspects.push({ folder, uids: [uid], strikes });
    }
    this.suspects.sort((a, b) => b.strikes - a.strikes);
  }
}
