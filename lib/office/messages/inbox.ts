import type { User } from "@/lib/platform/auth/user";
import type { Platform } from "@/lib/platform/services";
import { changeMessages, MAIL_TOPIC } from "./store";

/** Whether the person has seen a message. That is not an action, and the assistant's reading never changes it. */
export class Inbox {
  constructor(private readonly platform: Platform) {}

  countUnread(user: User): Promise<number> {
    return this.platform.db.message.count({ where: { userId: user.id, unread: true, folder: "inbox" } });
  }

  async mark(user: User, ids: string[], unread: boolean, isWholeThread = false): Promise<void> {
    const { db, events } = this.platform;
    await db.$transaction(async (tx) => {
      const named = await tx.message.findMany({ where: { id: { in: ids.slice(0, 500) } } });
      const threads = named.filter(({ userId }) => userId === user.id).map(({ threadId }) => threadId);
      const rows = isWholeThread
        ? await tx.message.findMany({ where: { threadId: { in: threads } } })
        : named;
      const changed = rows.filter((row) => row.userId === user.id && row.unread !== unread);
      await changeMessages(tx, user.id, changed, { unread }, "here");
    });
    events.touch(user.id);
    events.notify(MAIL_TOPIC);
  }
}
