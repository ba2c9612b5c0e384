import type { Surface } from "@/lib/platform/auth/surfaces";
import type { Caller } from "@/lib/platform/auth/user";
import { type ErrorCode, isAppError } from "@/lib/platform/errors";

export const MOST_RECENT_CALLS = 10;

interface Read {
  at: number;
  ms: number;
  surface: Surface;
  error: ErrorCode | null;
}

/** Reads are not in the ledger. This process remembers each user's last few of each tool, without their input. */
export class RecentReads {
  private readonly reads = new Map<string, Read[]>();

  async note<T>({ user, surface }: Caller, tool: string, read: Promise<T>): Promise<T> {
    const at = Date.now();
    let error: Read["error"] = null;
    try {
      return await read;
    } catch (thrown) {
      error = isAppError(thrown) ? thrown.code : "INTERNAL_ERROR";
      throw thrown;
    } finally {
      const earlier = this.of(user.id, tool).slice(0, MOST_RECENT_CALLS - 1);
      this.reads.set(`${user.id} ${tool}`, [{ at, ms: Date.now() - at, surface, error }, ...earlier]);
    }
  }

  /** Newest first. */
  of(userId: string, tool: string): Read[] {
    return this.reads.get(`${userId} ${tool}`) ?? [];
  }
}
