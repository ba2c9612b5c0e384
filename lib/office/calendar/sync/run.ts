import type { User } from "@/lib/platform/auth/user";
import type { Tx } from "@/lib/platform/db/client";
import type { Writing } from "@/lib/tools/transact";
import type { Calendar } from "../calendars";

/** What a change to one synced calendar is made with. */
export interface SyncWriting extends Writing {
  calendar: Calendar;
  owner: User;
}

/** One sync of one calendar, under its lease. */
export interface Run {
  db: Tx;
  now: () => Date;
  calendar: Calendar;
  owner: User;
  /** One short transaction, with no network in it. Throws if the calendar is no longer this run's to sync. */
  write<T>(work: (writing: SyncWriting) => Promise<T>): Promise<T>;
}
