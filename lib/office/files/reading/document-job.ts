import { inBatches } from "@/lib/platform/batches";
import type { Locale } from "@/lib/platform/i18n";
import { type Passage, splitIntoPassages } from "../passages";
import { readAnyFormat } from "./formats";
import { type Problem, Unreadable } from "./problems";

export interface DocumentPart {
  title?: string;
  problem?: Problem;
  passages: Passage[];
}

const PASSAGES_PER_PART = 100;

/** The first part holds the title or the problem. */
export async function* readDocumentParts(
  bytes: Buffer,
  { extension, locale }: { extension: string; locale: Locale },
): AsyncGenerator<DocumentPart> {
  try {
    const { title, sections } = await readAnyFormat(bytes, extension, locale);
    if (!sections.some(({ text }) => /\S/.test(text))) throw new Unreadable("empty");
    yield { title, passages: [] };
    for (const passages of inBatches(splitIntoPassages(sections), PASSAGES_PER_PART)) yield { passages };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    yield { problem: error.problem, passages: [] };
  }
}
