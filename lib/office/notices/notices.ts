import { z } from "zod";
import type { User } from "@/lib/platform/auth/user";
import { readTimetable } from "@/lib/platform/dates/read-timetable";
import { nextTimes } from "@/lib/platform/dates/timetable";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { AppError, invalid } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import type { Platform } from "@/lib/platform/services";
import { cut, validate } from "@/lib/platform/validate";
import { pageInfo, pageInput, pageOutput, pageWindow } from "@/lib/tools/paging";
import { type Notice, noticeSchema, STILL_TRUE, toNotice, worthTelling } from "./notice";

const PAGE_SIZE = 50;
const MOST_TOASTS = 3;
const TOAST_CHARACTERS = 300;
const NEWEST_FIRST: Prisma.NoticeOrderByWithRelationInput[] = [{ shownAt: "desc" }, { id: "desc" }];

export const noticeQuery = z.object({ cursor: pageInput.cursor });
export const noticeListSchema = z.object({
  notices: z.array(noticeSchema).describe("The newest first, 50 to a page"),
  snoozed: z.array(noticeSchema),
  unread: z.number(),
  ...pageOutput,
});
export type NoticeList = z.infer<typeof noticeListSchema>;

export const markInput = z.strictObject({
  ids: z.array(z.string()).max(500).optional().describe("Without it, all of them"),
});
export const snoozeInput = z.strictObject({ until: z.string().min(1).describe('Such as "in 1 hour"') });

export interface Bell {
  unread: number;
  /** The newest of those that nobody has been told of yet. */
  fresh: Notice[];
}

/** A user's notification list. */
export class Notices {
  constructor(private readonly platform: Platform) {}

  async list(user: User, query: unknown): Promise<NoticeList> {
    const { notice } = this.platform.db;
    const page = { ...validate(noticeQuery, query), limit: PAGE_SIZE };
    const where = { userId: user.id, snoozedUntil: null, ...STILL_TRUE };
    const rows = await notice.findMany({ where, orderBy: NEWEST_FIRST, ...pageWindow(page) });
    const snoozed = await notice.findMany({
      where: { ...where, snoozedUntil: { not: null } },
      orderBy: { snoozedUntil: "asc" },
    });
    return {
      notices: rows.map((row) => toNotice(row, user)),
      snoozed: snoozed.map((row) => toNotice(row, user)),
      unread: await this.countUnread(user),
      ...pageInfo(page, await notice.count({ where })),
    };
  }

  /** Every page asks, so it is one query unless something is unread. */
  async bell(user: User): Promise<Bell> {
    const { db, now } = this.platform;
    const unread = await this.countUnread(user);
    if (unread === 0) return { unread, fresh: [] };
    const where = { userId: user.id, ...worthTelling(now()) };
    const rows = await db.notice.findMany({ where, orderBy: NEWEST_FIRST, take: MOST_TOASTS });
    const fresh = rows.map((row) =>
      toNotice({ ...row, body: row.body && cut(row.body, TOAST_CHARACTERS) }, user),
    );
    return { unread, fresh };
  }

  markRead(user: User, input: unknown): Promise<{ count: number }> {
    const { ids } = validate(markInput, input);
    const readAt = this.platform.now();
    return this.change(user, { id: ids && { in: ids }, readAt: null, snoozedUntil: null }, { readAt });
  }

  /** Somebody is at a tab that shows these toasts. The older ones, which only the bell counts, need no other channel either. */
  async markSeen(user: User, input: unknown): Promise<{ count: number }> {
    const { ids } = validate(markInput, input);
    const { _max } = await this.platform.db.notice.aggregate({
      where: { userId: user.id, id: ids && { in: ids } },
      _max: { shownAt: true },
    });
    if (!_max.shownAt) return { count: 0 };
    return this.change(
      user,
      { snoozedUntil: null, isTold: false, shownAt: { lte: _max.shownAt } },
      { isTold: true },
    );
  }

  /** Marks it as read, and returns where it leads. An old link in a mail still leads to the list. */
  async open(user: User, id: string): Promise<string> {
    const row = await this.platform.db.notice.findUnique({ where: { id, userId: user.id } });
    await this.markRead(user, { ids: [id] });
    return row?.link ?? "/notices";
  }

  async snooze(user: User, id: string, input: unknown): Promise<{ notice: Notice }> {
    const now = this.platform.now();
    const row = await this.platform.db.notice.findUnique({ where: { id, userId: user.id } });
    if (!row) {
      throw new AppError("RESOURCE_NOT_FOUND", {
        en: `You have no notice with the id ${quote(id)}. It may have been withdrawn, or be over 30 days old.`,
        zh: `没有 id 为 ${quote(id)} 的通知，它可能已被撤回或已超过 30 天。`,
      });
    }
    const { until } = validate(snoozeInput, input);
    const timetable = readTimetable(until, { ...user, now }, "until");
    if (!("at" in timetable)) {
      throw invalid("until", {
        en: `A snooze needs one time, but ${quote(until)} repeats. Set a reminder for that.`,
        zh: `稍后提醒只能指定一个时间，而 ${quote(until)} 是重复的。如需重复，请设置提醒。`,
      });
    }
    const snoozedUntil = nextTimes(timetable, now, 1)[0]!;
    await this.change(user, { id }, { snoozedUntil });
    return { notice: toNotice({ ...row, snoozedUntil }, user) };
  }

  private countUnread({ id: userId }: User): Promise<number> {
    return this.platform.db.notice.count({
      where: { userId, snoozedUntil: null, readAt: null, ...STILL_TRUE },
    });
  }

  /** Whatever the user does with a notice shows that it has reached them. */
  private async change(
    { id: userId }: User,
    where: Prisma.NoticeWhereInput,
    data: Prisma.NoticeUpdateManyMutationInput,
  ): Promise<{ count: number }> {
    const { db, events } = this.platform;
    const { count } = await db.notice.updateMany({
      where: { ...where, userId },
      data: { ...data, deliverAt: null },
    });
    if (count > 0) events.touch(userId);
    return { count };
  }
}
