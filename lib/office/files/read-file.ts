import { z } from "zod";
import { invalid } from "@/lib/platform/errors";
import { cut } from "@/lib/platform/validate";
import { defineTool, type Tool } from "@/lib/tools/define";
import { fileChoices } from "./file";
import { openFile } from "./open-file";
import { type Problem, PROBLEMS } from "./read-document";

const PAGE_LENGTH = 20_000;

const fileTextSchema = z.object({
  path: z.string(),
  title: z.string(),
  text: z.string(),
  offset: z.number(),
  next_offset: z.number().nullable(),
});
export type FileText = z.infer<typeof fileTextSchema>;

export const readFile: Tool = defineTool({
  name: "read_file",
  description: "Read a document's text, by its path from search_documents or list_files.",
  title: { en: "Read a file", zh: "阅读文件" },
  activity: { en: "Reading the file…", zh: "正在阅读文件…" },
  examples: [{ path: "notes/plan.md" }],
  tags: ["files"],
  category: "read",
  permission: "auto",
  retry: { retries: 3, backoff: "fixed" },
  // A mail's attachment may have to be fetched first.
  timeoutSeconds: 120,
  core: true,
  input: z.strictObject({ path: z.string(), offset: z.int().min(0).max(1e9).default(0) }),
  output: fileTextSchema,
  form: {
    path: {
      en: "File",
      zh: "文件",
      choices: fileChoices,
    },
  },

  async run({ path: typed, offset }, context) {
    const { db } = context;
    const { path, content } = await openFile(context, typed);
    const { id: contentId, title, problem, textLength } = content;
    if (problem) throw invalid("path", PROBLEMS[problem as Problem]);
    if (offset > textLength) {
      throw invalid("offset", {
        en: `offset ${offset} is past the end of the file, which has ${textLength} characters.`,
        zh: `offset ${offset} 超出了文件末尾（共 ${textLength} 个字符）。`,
      });
    }

    // A page ends with a passage, so it never splits a character.
    const first = await db.passage.findFirst({
      where: { contentId, start: { lte: offset } },
      orderBy: { start: "desc" },
    });
    const start = first?.start ?? 0;
    const passages = await db.passage.findMany({
      where: { contentId, start: { gte: start, lt: offset + PAGE_LENGTH } },
      orderBy: { start: "asc" },
    });
    const text = passages
      .map((passage) => passage.text)
      .join("")
      .slice(offset - start);
    const end = offset + text.length;
    return { path, title, text, offset, next_offset: end < textLength ? end : null };
  },

  holdsOutsideText: () => true,
  fillsRoom: true,

  render({ path, text, offset, next_offset }, room) {
    const shown = cut(text, Math.max(100, room - path.length - 100));
    const isWhole = shown.length === text.length && next_offset === null;
    return `${path}:\n${shown}${isWhole ? "" : `\n(Cut here. For the rest, read_file with offset ${offset + shown.length}.)`}`;
  },
});
