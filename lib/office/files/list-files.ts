import { z } from "zod";
import { defineTool, type Tool } from "@/lib/tools/define";
import { pageInfo, pageInput, pageOutput, pageWindow, renderList } from "@/lib/tools/paging";
import { fileSchema, toFileInfo } from "./file";
import { cleanPath, scopesOf } from "./paths";

const fileListSchema = z.object({ files: z.array(fileSchema), ...pageOutput });
export type FileList = z.infer<typeof fileListSchema>;

export const listFiles: Tool = defineTool({
  name: "list_files",
  description: "List the user's files and the team's.",
  title: { en: "List files", zh: "查看文件" },
  activity: { en: "Looking at your files…", zh: "正在查看文件…" },
  examples: [{}, { folder: "team" }],
  tags: ["files"],
  category: "read",
  permission: "auto",
  retry: { retries: 3, backoff: "fixed" },
  input: z.strictObject({ folder: z.string().optional(), ...pageInput }),
  output: fileListSchema,
  form: { folder: { en: "Folder", zh: "文件夹" } },
  forPrograms: ["limit", "cursor"],

  async run({ folder: typed = "", ...page }, { db, user }) {
    const folder = /^[./]?$/.test(typed) ? null : cleanPath(typed.replace(/\/$/, ""), "folder");
    // "0" is the character after "/".
    const where = {
      scope: { in: scopesOf(user) },
      ...(folder && { path: { gt: `${folder}/`, lt: `${folder}0` } }),
    };
    const rows = await db.file.findMany({
      where,
      include: { content: true },
      orderBy: { path: "asc" },
      ...pageWindow(page),
    });
    return {
      files: rows.map((row) => toFileInfo(row, user)),
      ...pageInfo(page, await db.file.count({ where })),
    };
  },

  holdsOutsideText: ({ files }) => files.length > 0,

  render({ files, total }, room) {
    if (total === 0) return "There are no files here. The user can upload some on the Files page.";
    return renderList(
      files.map(({ path, title }) => `- ${path} | ${title}`),
      total,
      room,
    );
  },
});
