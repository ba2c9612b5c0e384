import type { Reading } from "./outline";
import { readJson, readMarkdown, readPlain } from "./plain-text";

/** By extension. Each takes time in step with the text's length, so a small file needs no worker. */
export const TEXT_FORMATS: ReadonlyMap<string, (text: string) => Reading> = new Map([
  ["", readMarkdown],
  ["md", readMarkdown],
  ["markdown", readMarkdown],
  ["mdx", readMarkdown],
  ["txt", readMarkdown],
  ["text", readMarkdown],
  ["csv", readPlain],
  ["tsv", readPlain],
  ["log", readPlain],
  ["json", readJson],
  ["jsonl", readJson],
]);
