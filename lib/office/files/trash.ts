import type { User } from "@/lib/platform/auth/user";
import type { Prisma, TrashItem } from "@/lib/platform/db/generated/client";
import { insertRows } from "@/lib/platform/db/insert-rows";
import { AppError } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import type { ToolContext } from "@/lib/tools/define";
import { type Bundle, lift, type Outline, setDown } from "./bundle";
import { type FileContext, kindAt } from "./folders";
import { TRASH_DAYS } from "./limits";
import { locate, scopesOf } from "./paths";

export const TRASH_MS: number = TRASH_DAYS * 24 * 3600 * 1000;

/** Something bound for the trash, and the id that it will have there. */
export interface Discard extends Outline {
  trashId: string;
}

export async function toTrash(
  context: ToolContext,
  discard: Discard,
  { wasReplaced = false } = {},
): Promise<void> {
  const { db, user, now } = context;
  const { path, files, folders } = await lift(context, discard);
  const id = discard.trashId;
  await db.trashItem.create({
    data: {
      ...{ id, folders, wasReplaced, ...locate(user, path) },
      ...{ fileCount: files.length, trashedById: user.id, trashedAt: now },
    },
  });
  await insertRows(
    db,
    "TrashedFile",
    files.map((file) => ({ ...file, itemId: id })),
  );
}

export async function findTrashItem({ db, user }: FileContext, id: string): Promise<TrashItem> {
  const item = await db.trashItem.findUnique({ where: { id, scope: { in: scopesOf(user) } } });
  if (item) return item;
  const text = {
    en: `The trash holds no ${quote(id)}. It may have been restored or deleted for good; list_trash shows what is there.`,
    zh: `回收站中没有 ${quote(id)}，它可能已被恢复或永久删除。请用 list_trash 查看。`,
  };
  throw new AppError("RESOURCE_NOT_FOUND", text, { field: "id" });
}

export async function bundleOf({ db }: FileContext, { id, path, folders }: TrashItem): Promise<Bundle> {
  const files = await db.trashedFile.findMany({
    where: { itemId: id },
    omit: { itemId: true },
    orderBy: { path: "asc" },
  });
  return { path, files, folders: folders as string[] };
}

export async function outOfTrash(context: FileContext, { trashId: id, path }: Discard): Promise<Bundle> {
  const item = await context.db.trashItem.findUnique({ where: { id } });
  if (!item) {
    throw new AppError("CONFLICT", {
      en: `${quote(path)} is no longer in the trash, so nothing was changed. It has been restored, or deleted for good by hand or after ${TRASH_DAYS} days.`,
      zh: `${quote(path)} 已不在回收站中，因此未做任何更改。它已被恢复，或已被手动或在 ${TRASH_DAYS} 天后永久删除。`,
    });
  }
  const bundle = await bundleOf(context, item);
  await context.db.trashItem.delete({ where: { id } });
  return bundle;
}

/** The Undo of `toTrash`. */
export async function putBack(context: FileContext, discard: Discard): Promise<void> {
  const bundle = await outOfTrash(context, discard);
  if (await kindAt(context, bundle.path)) {
    throw new AppError("CONFLICT", {
      en: `Something else is now named ${quote(bundle.path)}, so nothing was changed. Restore it from the trash to keep both.`,
      zh: `${quote(bundle.path)} 这个名称已被占用，因此未做任何更改。可从回收站恢复，两者都会保留。`,
    });
  }
  await setDown(context, bundle);
}

/** A condition for the items that hold no colleague's file. */
export function ownItems(user: User): Prisma.TrashItemWhereInput {
  const colleagues = { AND: [{ ownerId: { not: null } }, { ownerId: { not: user.id } }] };
  return { scope: { in: scopesOf(user) }, files: { none: colleagues } };
}
