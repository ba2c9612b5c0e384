// Takes to the user's own channel what nobody saw in a tab. At most once: the claim is on disk before a byte leaves.
import type { User } from "@/lib/platform/auth/user";
import { appAddress } from "@/lib/platform/config/app-address";
import { asJson } from "@/lib/platform/db/client";
import { type Notice, Prisma } from "@/lib/platform/db/generated/client";
import { AppError, isAppError } from "@/lib/platform/errors";
import type { Platform } from "@/lib/platform/services";
import { type NoticeChannel, noticeHref, type NoticeKind } from "../kinds";
import { worthTelling } from "../notice";
import { preferenceOf } from "../preference";
import { bullets, type Look } from "../sources/source";
import { byEmail } from "./email";
import type { Channel, Message } from "./message";
import { byPush } from "./push";
import { byWebhook } from "./webhook";

const CHANNELS: Partial<Record<NoticeChannel, Channel>> = {
  push: byPush,
  email: byEmail,
  webhook: byWebhook,
};
const TIMEOUT_MS = 45_000;
/** More than this at once, as after downtime, go as one. */
const MOST_APART = 3;

const BROKE_OFF = {
  en: "The delivery broke off, and may not have arrived. Send a test to check the channel.",
  zh: "通知发送中断，可能未送达。请发送一条测试以检查此方式。",
};

/** Null if notices are to stay in Deskhand. */
export function channelNamed(name: string | null): Channel | null {
  return CHANNELS[name as NoticeChannel] ?? null;
}

/** Tries once, and keeps how it went for the user to see. */
export async function tryChannel(
  platform: Platform,
  user: User,
  channel: Channel,
  message: Message,
): Promise<AppError | null> {
  const { db, events, jobs, log, now } = platform;
  const signal = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), jobs.overdue]);
  const failure = await channel(platform, user, message, signal).then(
    () => null,
    (err: unknown) => {
      log.warn({ err }, "A notice could not be delivered");
      return isAppError(err) ? err : new AppError("EXTERNAL_SERVICE_ERROR", BROKE_OFF);
    },
  );
  const { count } = await db.noticePreference.updateMany({
    where: { userId: user.id, problemAt: failure ? undefined : { not: null } },
    data: { problem: failure ? asJson(failure.text) : Prisma.DbNull, problemAt: failure && now() },
  });
  if (count > 0) events.touch(user.id);
  return failure;
}

function messageOf(notices: Notice[], user: User, address: string): Message {
  const [{ id, kind, title, body, staleAt }] = notices as [Notice];
  const outsideText = notices.some((notice) => notice.outsideText);
  const { length: n } = notices;
  if (n === 1)
    return {
      id,
      title,
      outsideText,
      staleAt,
      kind: kind as NoticeKind,
      text: body ?? "",
      url: address + noticeHref(id),
    };
  return {
    ...{ id, outsideText, kind: "digest", url: `${address}/notices` },
    title: { en: `You have ${n} new notices`, zh: `你有 ${n} 条新通知` }[user.locale],
    text: bullets(notices, (notice) => notice.title, user),
  };
}

async function deliver(platform: Platform, user: User): Promise<void> {
  const { db, events, settings } = platform;
  const now = platform.now();
  const channel = channelNamed((await preferenceOf(db, user.id)).channel);
  const due = { userId: user.id, deliverAt: { lte: now } };
  const claimed = await db.$transaction(async ({ notice }) => {
    const where = { ...due, ...worthTelling(now) };
    const mine = channel ? await notice.updateManyAndReturn({ where, data: { isTold: true } }) : [];
    await notice.updateMany({ where: due, data: { deliverAt: null } });
    return mine.sort((a, b) => a.shownAt.getTime() - b.shownAt.getTime());
  });
  if (!channel || claimed.length === 0) return;

  for (const group of claimed.length > MOST_APART ? [claimed] : claimed.map((notice) => [notice])) {
    if (!(await tryChannel(platform, user, channel, messageOf(group, user, appAddress(settings.current)))))
      continue;
    // It is not sent again, but gets its toast in the next tab.
    for (const { id } of group) await db.notice.updateMany({ where: { id }, data: { isTold: false } });
  }
  events.touch(user.id);
}

export async function deliveries({ ledger: { platform }, db, user, now }: Look): Promise<number[]> {
  const next = await db.notice.findFirst({
    where: { userId: user.id, deliverAt: { not: null } },
    orderBy: { deliverAt: "asc" },
    select: { deliverAt: true },
  });
  if (!next) return [];
  if (next.deliverAt! <= now) platform.jobs.start("notices", () => deliver(platform, user));
  return [next.deliverAt!.getTime()];
}
