// From a path to the version that it names now: a file's, or a message's attachment.
import type { User } from "@/lib/platform/auth/user";
import type { Tx } from "@/lib/platform/db/client";
import type { Content, Prisma } from "@/lib/platform/db/generated/client";
import { AppError } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import type { OpenContext, ToolContext } from "@/lib/tools/define";
import { readAttachmentPath } from "../messages/attachment-path";
import { fetchAttachment } from "../messages/fetch-attachment";
import { cleanPath, locate, scopesOf } from "./paths";

export interface Opened {
  path: string;
  content: Content;
}

export function noSuchFile(path: string, field: string): AppError {
  const text = {
    en: `You have no file ${quote(path)}. List or search your files to find its path.`,
    zh: `找不到文件 ${quote(path)}。请先列出或搜索文件以获取路径。`,
  };
  return new AppError("RESOURCE_NOT_FOUND", text, { field });
}

/** A condition for the versions that a user can still reach: in a folder, in the trash or on a message. */
export function withinReach(user: User): Prisma.ContentWhereInput {
  const scope = { in: scopesOf(user) };
  return {
    OR: [
      { files: { some: { scope } } },
      { trashed: { some: { item: { scope } } } },
      { attachments: { some: { message: { userId: user.id } } } },
    ],
  };
}

async function findAttachment({ db, user }: ToolContext, path: string) {
  const named = readAttachmentPath(path);
  const message =
    named &&
    (await db.message.findUnique({
      where: { id_userId: { id: named.messageId, userId: user.id } },
      select: { seq: true },
    }));
  return (
    message &&
    db.attachment.findUnique({
      where: { seq_name: { seq: message.seq, name: named.name } },
      include: { content: true },
    })
  );
}

/** For `prepare`. A mail's attachment is found only once `openFile` has fetched it. */
export async function findFile(context: ToolContext, typed: string, field = "path"): Promise<Opened> {
  const path = cleanPath(typed, field);
  const holder =
    (await findAttachment(context, path)) ??
    (await context.db.file.findUnique({
      where: { scope_path: locate(context.user, path) },
      include: { content: true },
    }));
  if (!holder?.content) throw noSuchFile(path, field);
  return { path, content: holder.content };
}

export async function openFile(context: OpenContext, typed: string, field = "path"): Promise<Opened> {
  const attachment = await findAttachment(context, cleanPath(typed, field));
  if (attachment && !attachment.content) await fetchAttachment(context, attachment);
  return findFile(context, typed, field);
}

export async function* piecesOf(db: Tx, contentId: string): AsyncGenerator<Uint8Array> {
  for (let index = 0; ; index++) {
    const piece = await db.piece.findUnique({ where: { contentId_index: { contentId, index } } });
    if (!piece) return;
    yield piece.bytes;
  }
}
