import { z } from "zod";
import { AppError } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import { defineTool, type Tool, type ToolContext } from "@/lib/tools/define";
import { fileSchema, toFileInfo } from "./file";
import { cleanPath, locate } from "./paths";

async function assertHolds(
  { db, user }: ToolContext,
  path: string,
  contentId: string | undefined,
): Promise<void> {
  const file = await db.file.findUnique({ where: { scope_path: locate(user, path) } });
  if (file?.contentId === contentId) return;
  throw new AppError("CONFLICT", {
    en: `${quote(path)} has been replaced or removed since, so it was left as it is.`,
    zh: `${quote(path)} 此后已被替换或删除，因此保持现状。`,
  });
}

export const storeUpload: Tool = defineTool({
  name: "store_upload",
  description:
    "The last step of PUT /api/v1/files/{path}: gives uploaded bytes their path. Use that call instead.",
  title: { en: "Upload a file", zh: "上传文件" },
  activity: { en: "Storing the file…", zh: "正在保存文件…" },
  examples: [{ path: "notes/plan.md", upload_id: "7k2m9qxw4hd3" }],
  tags: ["files"],
  category: "write",
  permission: "auto",
  retry: { retries: 2, backoff: "exponential" },
  offered: false,
  input: z.strictObject({ path: z.string(), upload_id: z.string() }),
  output: fileSchema,
  form: { path: { en: "Path", zh: "路径" } },

  async prepare({ path: typed, upload_id: contentId }, { db, user }) {
    const path = cleanPath(typed);
    if (!(await db.content.findUnique({ where: { id: contentId, uploaderId: user.id, named: false } }))) {
      const text = {
        en: "There is no such upload. Upload the file again.",
        zh: "找不到此次上传，请重新上传文件。",
      };
      throw new AppError("RESOURCE_NOT_FOUND", text, { field: "upload_id" });
    }
    const old = await db.file.findUnique({ where: { scope_path: locate(user, path) } });
    const replaces = old && { contentId: old.contentId, sample: old.sample };
    return { plan: { path, contentId, replaces }, isPrivate: false };
  },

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
});
