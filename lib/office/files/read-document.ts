import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { analyse, type Match } from "chardet";
import iconv from "iconv-lite";
import type { Locale, Text } from "@/lib/platform/i18n";
import { cut, storable } from "@/lib/platform/validate";

export const DOC_TYPES = ["report", "meeting", "spec", "other"] as const;
export type DocType = (typeof DOC_TYPES)[number];

export const PROBLEMS = {
  unsupported: {
    en: "Kept, but not searchable: only text and Markdown files can be read.",
    zh: "已保存，但无法搜索：目前只能读取文本和 Markdown 文件。",
  },
  damaged: {
    en: "Kept, but not searchable: the file is damaged, or is not the text that its name says.",
    zh: "已保存，但无法搜索：文件已损坏，或并非其扩展名所示的文本。",
  },
} satisfies Record<string, Text>;
export type Problem = keyof typeof PROBLEMS;

export interface Document {
  title: string;
  docType: DocType;
  text: string;
  problem: Problem | null;
}

const TEXT_EXTENSIONS = /^(\.(txt|text|md|markdown|mdx|rst|csv|tsv|log|json|ya?ml))?$/i;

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

const SAMPLE_BYTES = 65_536;

/** A few words of GBK look like many other encodings, so the uploader's language weighs in. Confidence runs to 100. */
const GBK_HEAD_START: Record<Locale, number> = { en: 1, zh: 89 };

function guessEncoding(bytes: Buffer, locale: Locale): string | undefined {
  // Plain ASCII tells nothing, so the sample is the block where it ends.
  const start = Math.floor(bytes.findIndex((byte) => byte > 0x7f) / 1024) * 1024;
  const weight = ({ name, confidence }: Match) =>
    confidence + (name === "GB18030" ? GBK_HEAD_START[locale] : 0);
  return analyse(bytes.subarray(start, start + SAMPLE_BYTES)).sort((a, b) => weight(b) - weight(a))[0]?.name;
}

export function readDocument(path: string, bytes: Buffer, locale: Locale): Document {
  const { dir, name, ext } = posix.parse(path);
  const unreadable = (problem: Problem) => ({
    title: name,
    docType: inferType(dir, name),
    text: "",
    problem,
  });
  if (!TEXT_EXTENSIONS.test(ext)) return unreadable("unsupported");

  const encoding = isUtf8(bytes) ? "utf8" : guessEncoding(bytes, locale);
  const text = encoding && iconv.encodingExists(encoding) ? iconv.decode(bytes, encoding) : "\0";
  if (text.includes("\0")) return unreadable("damaged");

  const opening = cut(text, 1000).trimStart();
  const title = /^# +(.{1,200})/mu.exec(opening)?.[1]?.trim() ?? name;
  return {
    title,
    docType: inferType(dir, name, title, opening.split("\n", 1)[0]!.slice(0, 80)),
    // UTF-16 may hold half a surrogate pair.
    text: encoding === "utf8" ? text : storable(text),
    problem: null,
  };
}
