import { z } from "zod";
import { invalid } from "@/lib/platform/errors";
import { cut } from "@/lib/platform/validate";
import { defineTool, type Tool } from "@/lib/tools/define";
import { fileChoices } from "./file";
import { describeLocation, isPageOrSlide } from "./location";
import { openFile } from "./open-file";
import { describeProblem, titleOf } from "./read-document";

const PAGE_LENGTH = 20_000;

const fileTextSchema = z.object({
  path: z.string(),
  title: z.string(),
  text: z.string(),
  offset: z.number(),
  next_offset: z.number().nullable(),
  pages: z
    .array(z.object({ location: z.string(), offset: z.number() }))
    .describe("Where each page or slide in this text starts"),
});
export type FileText = z.infer<typeof fileTextSchema>;

/** As much of the text as fits, with a line where each page starts. `length` counts only the file's own text. */
function withPageLines({ text, offset, pages }: FileText, room: number): { shown: string; length: number } {
  let [shown, length] = ["", 0];
  for (const [index, { location }] of (pages.length > 0 ? pages : [{ location: "" }]).entries()) {
    const line = location && `--- ${location} ---\n`;
    const page = text.slice(length, (pages[index + 1]?.offset ?? Infinity) - offset);
    const fitting = cut(page, Math.max(0, room - shown.length - line.length));
    if (fitting) shown += line + fitting;
    length += fitting.length;
    if (fitting.length < page.length) break;
  }
  return { shown, length };
}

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
    const { db, user } = context;
    const { path, content } = await openFile(context, typed);
    const { id: contentId, problem, textLength } = content;
    if (problem) throw invalid("path", describeProblem(problem));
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
    const pages = passages
      .filter(({ location }, index) => isPageOrSlide(location) && location !== passages[index - 1]?.location)
      .map(({ location, start }) => ({
        location: describeLocation(location, user.locale),
        offset: Math.max(start, offset),
      }));
    const next_offset = end < textLength ? end : null;
    return { path, title: titleOf(content, path), text, offset, next_offset, pages };
  },

  holdsOutsideText: () => true,
  fillsRoom: true,

  render(file, room) {
    const { path, text, offset, next_offset } = file;
    const { shown, length } = withPageLines(file, Math.max(100, room - path.length - 100));
    const isWhole = length === text.length && next_offset === null;
    return `${path}:\n${shown}${isWhole ? "" : `\n(Cut here. For the rest, read_file with offset ${offset + length}.)`}`;
  },
});
