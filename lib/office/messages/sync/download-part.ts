import { buffer } from "node:stream/consumers";
import type { ImapFlow } from "imapflow";
import type { Attachment, MailCopy, MailFolder } from "@/lib/platform/db/generated/client";
import { AppError } from "@/lib/platform/errors";
import { formatSize } from "@/lib/platform/format-size";
import { quote } from "@/lib/platform/i18n";
import type { Platform } from "@/lib/platform/services";
import { endpointOf } from "../accounts/login";
import { openFolder } from "./folders";
import { withImap } from "./imap";

const MOST_BYTES = 50 * 1024 * 1024;
const OPTIONS = { uid: true, decodeText: false, chunkSize: 1024 * 1024, maxBytes: MOST_BYTES + 1 };

function tooLarge(name: string): AppError {
  const most = formatSize(MOST_BYTES);
  return new AppError("LIMIT_EXCEEDED", {
    en: `The attachment ${quote(name)} is larger than ${most}, the most that Deskhand fetches. Save it from your mail program.`,
    zh: `附件 ${quote(name)} 超过 ${most}，Deskhand 无法获取。请在邮件客户端中保存。`,
  });
}

function gone(name: string): AppError {
  return new AppError("RESOURCE_NOT_FOUND", {
    en: `The attachment ${quote(name)} is no longer where it was on the mail server. If its mail was only moved, try again in a minute.`,
    zh: `附件 ${quote(name)} 已不在邮件服务器上的原位置。如果邮件只是被移动了，请一分钟后重试。`,
  });
}

async function download(
  client: ImapFlow,
  copy: MailCopy & { folder: MailFolder },
  part: string,
): Promise<Buffer | null> {
  await openFolder(client, copy.folder, "read");
  const { content } = await client.download(String(copy.uid), part, OPTIONS);
  return content ? buffer(content) : null;
}

/** On a connection of its own, so that it does not wait for a sync. It marks nothing as read. */
export async function downloadPart(
  platform: Platform,
  { seq, name, size, part }: Attachment,
  signal: AbortSignal,
): Promise<Buffer> {
  if (size > MOST_BYTES) throw tooLarge(name);
  if (size === 0) return Buffer.alloc(0);
  const copiesNow = () => platform.db.mailCopy.findMany({ where: { seq }, include: { folder: true } });
  const [first] = await copiesNow();
  if (!first || !part) throw gone(name);
  return withImap(await endpointOf(platform, first.folder.accountId, "imap"), signal, async (client) => {
    // Read again, since a move made here may have been pushed during the login.
    for (const copy of await copiesNow()) {
      const bytes = await download(client, copy, part);
      if (bytes && bytes.length > MOST_BYTES) throw tooLarge(name);
      if (bytes) return bytes;
    }
    throw gone(name);
  });
}
