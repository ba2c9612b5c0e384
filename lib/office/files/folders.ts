// Keeps the tree whole: every file's folders exist, and no path is both a file and a folder.
import { posix } from "node:path";
import { AppError } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import type { ToolContext } from "@/lib/tools/define";
import { foldersAbove, parentOf, TEAM } from "./names";
import { locate } from "./paths";

/** All that is needed to look at someone's files. */
export type FileContext = Pick<ToolContext, "db" | "user">;

export type Kind = "file" | "folder";

export async function isFolder({ db, user }: FileContext, path: string): Promise<boolean> {
  if (path === "" || path === TEAM) return true;
  return (await db.folder.findUnique({ where: { scope_path: locate(user, path) } })) !== null;
}

export async function kindAt(context: FileContext, path: string): Promise<Kind | null> {
  const { db, user } = context;
  if (await db.file.findUnique({ where: { scope_path: locate(user, path) } })) return "file";
  return (await isFolder(context, path)) ? "folder" : null;
}

export function pathTaken(path: string, by: Kind, field?: string): AppError {
  const kind = { file: "文件", folder: "文件夹" }[by];
  const text = {
    en: `There is already a ${by} named ${quote(path)}, so nothing was changed. Choose another name.`,
    zh: `已有名为 ${quote(path)} 的${kind}，未做任何更改。请换一个名称。`,
  };
  return new AppError("CONFLICT", text, { field });
}

export function needsOverwrite(path: string, field: string): AppError {
  const text = {
    en: `The file ${quote(path)} already exists, and was left as it is. Choose another name, or set overwrite to replace it.`,
    zh: `文件 ${quote(path)} 已存在，未做改动。请换一个名称，或设置 overwrite 以替换它。`,
  };
  return new AppError("CONFLICT", text, { field });
}

export async function assertFree(context: FileContext, path: string, field?: string): Promise<void> {
  const kind = await kindAt(context, path);
  if (kind) throw pathTaken(path, kind, field);
}

/** The path itself or, if it is taken, one with a number: plan (2).md. */
export async function freePath(
  context: FileContext,
  wanted: string,
  kind: Kind = "file",
  alsoTaken?: Set<string>,
): Promise<string> {
  const ext = kind === "file" ? posix.extname(wanted) : "";
  let path = wanted;
  for (let copy = 2; alsoTaken?.has(path) || (await kindAt(context, path)); copy++)
    path = `${wanted.slice(0, wanted.length - ext.length)} (${copy})${ext}`;
  return path;
}

/** The folders that something at this path would need made. Throws if a file stands in the way. */
export async function missingFolders(context: FileContext, path: string, field?: string): Promise<string[]> {
  const missing: string[] = [];
  for (const folder of foldersAbove(path).reverse()) {
    if (await isFolder(context, folder)) break;
    await assertFree(context, folder, field);
    missing.unshift(folder);
  }
  return missing;
}

export async function makeFoldersFor(context: FileContext, path: string): Promise<void> {
  for (const folder of await missingFolders(context, path))
    await context.db.folder.create({ data: { ...locate(context.user, folder), parent: parentOf(folder) } });
}

/** Removes those that hold nothing, innermost first. */
export async function removeEmptyFolders({ db, user }: FileContext, folders: string[]): Promise<void> {
  for (const folder of folders.toSorted().reverse()) {
    const { scope } = locate(user, folder);
    const held =
      (await db.file.findFirst({ where: { scope, folder } })) ??
      (await db.folder.findFirst({ where: { scope, parent: folder } }));
    if (!held) await db.folder.deleteMany({ where: { scope, path: folder } });
  }
}
