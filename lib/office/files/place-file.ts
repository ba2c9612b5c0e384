// Gives stored content a path. Every tool that makes a file ends with this.
import { posix } from "node:path";
import { AppError } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import type { ChangeTool, Prepared, ToolContext } from "@/lib/tools/define";
import { type FileInfo, fileSchema, toFileInfo } from "./file";
import { locate } from "./paths";

export interface Placing {
  path: string;
  contentId: string;
  replaces: { contentId: string; sample: boolean } | null;
}

const fileAt = ({ db, user }: ToolContext, path: string) =>
  db.file.findUnique({ where: { scope_path: locate(user, path) } });

async function assertHolds(context: ToolContext, path: string, contentId: string | undefined): Promise<void> {
  if ((await fileAt(context, path))?.contentId === contentId) return;
  throw new AppError("CONFLICT", {
    en: `${quote(path)} has been replaced or removed since, so it was left as it is.`,
    zh: `${quote(path)} 此后已被替换或删除，因此保持现状。`,
  });
}

/** The path itself or, if a file has it, one with a number: plan (2).md. */
export async function freePath(context: ToolContext, wanted: string): Promise<string> {
  const { dir, name, ext } = posix.parse(wanted);
  let path = wanted;
  for (let copy = 2; await fileAt(context, path); copy++)
    path = posix.format({ dir, ext, name: `${name} (${copy})` });
  return path;
}

export async function planPlacing(
  context: ToolContext,
  path: string,
  contentId: string,
): Promise<Prepared<Placing>> {
  const old = await fileAt(context, path);
  const replaces = old && { contentId: old.contentId, sample: old.sample };
  return {
    plan: { path, contentId, replaces },
    isPrivate: !old && locate(context.user, path).scope === context.user.id,
  };
}

export const PLACING: Pick<
  ChangeTool<never, FileInfo, Placing>,
  "category" | "permission" | "retry" | "output" | "preview" | "run" | "undo" | "render"
> = {
  category: "write",
  permission: "auto",
  retry: { retries: 2, backoff: "exponential" },
  output: fileSchema,

  preview: ({ path, replaces }, { locale }) => ({
    title: (replaces ? { en: "Replace a file", zh: "替换文件" } : { en: "New file", zh: "新文件" })[locale],
    verb: { en: "Store", zh: "保存" }[locale],
    fields: [{ label: { en: "Path", zh: "路径" }[locale], value: path }],
  }),

  async run({ path, contentId, replaces }, context) {
    const { db, user, now } = context;
    await assertHolds(context, path, replaces?.contentId);
    const content = await db.content.update({ where: { id: contentId }, data: { named: true } });
    const data = { contentId, sample: false, updatedAt: now };
    const name = locate(user, path);
    const file = await db.file.upsert({
      where: { scope_path: name },
      create: { ...name, ...data },
      update: data,
    });
    return toFileInfo({ ...file, content }, user);
  },

  async undo({ path, contentId, replaces }, context) {
    const { db, user, now } = context;
    await assertHolds(context, path, contentId);
    const where = { scope_path: locate(user, path) };
    if (replaces) await db.file.update({ where, data: { ...replaces, updatedAt: now } });
    else await db.file.delete({ where });
  },

  render: ({ path, problem }) => `Stored ${path}. ${problem ?? ""}`,
};
