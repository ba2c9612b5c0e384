import { arriving } from "../post-notice";
import type { Look } from "./source";

export async function snoozes({ ledger, db, user, now }: Look): Promise<number[]> {
  const asleep = await db.notice.findMany({
    where: { userId: user.id, snoozedUntil: { not: null } },
    select: { snoozedUntil: true },
  });
  const times = asleep.map(({ snoozedUntil }) => snoozedUntil!.getTime());
  if (times.some((at) => at <= now.getTime())) {
    await db.notice.updateMany({
      where: { userId: user.id, snoozedUntil: { lte: now } },
      data: { ...arriving(now), snoozedUntil: null, readAt: null, isTold: false, staleAt: null },
    });
    ledger.platform.events.touch(user.id);
  }
  return times.filter((at) => at > now.getTime());
}
