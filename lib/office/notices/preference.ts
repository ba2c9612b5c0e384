import type { Tx } from "@/lib/platform/db/client";
import type { NoticePreference } from "@/lib/platform/db/generated/client";

const DEFAULTS = {
  channel: null,
  muted: "",
  meetingMinutes: 10,
  sealedWebhook: null,
  problem: null,
  problemAt: null,
};

export async function preferenceOf(db: Tx, userId: string): Promise<NoticePreference> {
  return (await db.noticePreference.findUnique({ where: { userId } })) ?? { ...DEFAULTS, userId };
}
