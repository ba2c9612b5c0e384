import { posix } from "node:path";
import { decodeText } from "@/lib/platform/decode-text";
import type { Locale, Text } from "@/lib/platform/i18n";
import { cut, storable } from "@/lib/platform/validate";
import { extensionOf, isReport } from "./names";
import { type Passage, splitIntoPassages } from "./passages";
import type { DocumentPart } from "./reading/document-job";
import { CAUSES, type Problem } from "./reading/problems";
import { runJob } from "./reading/run-job";
import { signatureOf } from "./reading/signature";
import { TEXT_FORMATS } from "./reading/text-formats";

export const DOC_TYPES = ["report", "meeting", "spec", "other"] as const;
export type DocType = (typeof DOC_TYPES)[number];

export interface Document {
  /** Null if it has none but its name. */
  title: string | null;
  /** What a search takes for its title: that, or else a first line that stands alone. */
  searchTitle: string;
  docType: DocType;
  problem: Problem | null;
  passages: Passage[];
}

/** A note up to this size is read in less time than it takes to hand it to the worker. */
const READ_HERE_UP_TO_BYTES = 32 * 1024;

// In order: "Notes from the meeting on the annual report" is a meeting.
const TYPE_WORDS: [DocType, RegExp][] = [
  [
    "meeting",
    /\b(meetings?|minutes|stand ?ups?|retro(spective)?s?|agendas?|kick ?off|attendees)\b|会议|纪要|例会|周会|参会/i,
  ],
  [
    "spec",
    /\b(specs?|specifications?|requirements?|prd|rfc|design|roadmaps?)\b|规格|规范|需求|设计|方案|路线图/i,
  ],
  ["report", /\b(reports?|results|analysis|summary|review)\b|报告|[周月年季日]报|总结|分析|汇报/i],
];

function inferType(...clues: string[]): DocType {
  for (const clue of clues) {
    const found = TYPE_WORDS.find(([, words]) => words.test(clue.replace(/[-_]/g, " ")));
    if (found) return found[0];
  }
  return "other";
}

export function describeProblem(problem: string): Text {
  const { en, zh } = CAUSES[problem as Problem];
  return { en: `Kept, but not searchable. ${en}`, zh: `已保存，但无法搜索。${zh}` };
}

/** A file without a title of its own goes by the name that it has now. */
export function titleOf({ title }: { title: string | null }, path: string): string {
  return title ?? posix.parse(path).name;
}

async function readParts(
  path: string,
  bytes: Buffer,
  locale: Locale,
  signal?: AbortSignal,
): Promise<DocumentPart[]> {
  const extension = extensionOf(path);
  const read = bytes.length <= READ_HERE_UP_TO_BYTES && TEXT_FORMATS.get(extension);
  const text = read && !signatureOf(bytes) ? decodeText(bytes, locale) : null;
  if (!read || text === null) return runJob("document", bytes, { extension, locale }, { signal });
  const { title, sections } = read(text);
  return [{ title, passages: [...splitIntoPassages(sections)] }];
}

/** Throws only past a limit. A file that cannot be read comes back with its problem. */
export async function readDocument(
  path: string,
  bytes: Buffer,
  locale: Locale,
  signal?: AbortSignal,
): Promise<Document> {
  const parts = await readParts(path, bytes, locale, signal);
  const passages = parts.flatMap((part) => part.passages);
  const title = storable(cut(parts[0]!.title ?? "", 300)) || null;
  const opening = passages[0]?.text.trimStart() ?? "";
  const { dir, name } = posix.parse(path);
  return {
    title,
    searchTitle: title ?? /^(.{1,300})\r?\n\s*\n\S/.exec(opening)?.[1] ?? "",
    docType: isReport(path)
      ? "report"
      : inferType(dir, name, title ?? "", opening.split("\n", 1)[0]!.slice(0, 80)),
    problem: parts[0]!.problem ?? null,
    passages,
  };
}
