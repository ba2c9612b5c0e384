// A notice as pages and programs get it.
import { z } from "zod";
import type { User } from "@/lib/platform/auth/user";
import { withOffset } from "@/lib/platform/dates/zone";
import type { Notice as NoticeRow, Prisma } from "@/lib/platform/db/generated/client";
import { NOTICE_KINDS, type NoticeKind } from "./kinds";

export const noticeSchema = z.object({
  id: z.string(),
  kind: z.enum(NOTICE_KINDS),
  title: z.string(),
  text: z.string().nullable(),
  link: z.string().nullable().describe("A path in the app"),
  at: z.string().describe("When it came, or came back from a snooze"),
  read: z.boolean(),
  snoozed_until: z.string().nullable(),
});
export type Notice = z.infer<typeof noticeSchema>;

/** A notice of cards lasts only while one of them still waits. */
export const STILL_TRUE: Prisma.NoticeWhereInput = {
  OR: [{ kind: { not: "approval" } }, { marks: { some: { action: { state: "pending" } } } }],
};

export function worthTelling(now: Date): Prisma.NoticeWhereInput {
  const isCurrent = { OR: [{ staleAt: null }, { staleAt: { gt: now } }] };
  return { snoozedUntil: null, readAt: null, isTold: false, AND: [STILL_TRUE, isCurrent] };
}

export function toNotice(row: NoticeRow, { timeZone }: User): Notice {
  const { id, kind, title, body, link, shownAt, readAt, snoozedUntil } = row;
  return {
    ...{ id, kind: kind as NoticeKind, title, text: body, link },
    at: withOffset(shownAt, timeZone),
    read: readAt !== null,
    snoozed_until: snoozedUntil && withOffset(snoozedUntil, timeZone),
  };
}
