import type { Attachment } from "@/lib/platform/db/generated/client";
import type { OpenContext } from "@/lib/tools/define";
import { stageContent } from "../files/content";
import { downloadPart } from "./sync/download-part";

/** Brings a mail's attachment from its server, once. From then on it is read like any file. */
export async function fetchAttachment(
  { platform, user, signal }: OpenContext,
  attachment: Attachment,
): Promise<void> {
  const { seq, name } = attachment;
  const bytes = await downloadPart(platform, attachment, signal);
  const contentId = await stageContent(platform, user, name, bytes);
  await platform.db.$transaction(async (tx) => {
    const { count } = await tx.attachment.updateMany({
      where: { seq, name, contentId: null },
      data: { contentId, size: bytes.length },
    });
    if (count > 0) await tx.content.update({ where: { id: contentId }, data: { named: true } });
  });
}
