import { cut } from "@/lib/platform/validate";

export interface Passage {
  start: number;
  /** The heading that it stands under, or else its first line's number. */
  location: string;
  text: string;
}

const MAX_LENGTH = 2500;
/** A heading starts a new passage only after this much text, so that a title does not stand alone. */
const MIN_LENGTH = 40;
const HEADING = /^#{1,6} +(.+)/gm;

/** Where to end a passage: before a heading, or failing that at the last paragraph, line, sentence or word that fits. */
function cutPoint(window: string, isLast: boolean): number {
  for (const { index } of window.matchAll(HEADING)) if (index >= MIN_LENGTH) return index;
  if (isLast) return window.length;
  for (const mark of ["\n\n", "\n", "。", ". ", " "]) {
    const index = window.lastIndexOf(mark);
    if (index > MAX_LENGTH / 2) return index + mark.length;
  }
  return cut(window, MAX_LENGTH).length;
}

/** Joined again, the passages are the text. */
export function* splitIntoPassages(text: string): Generator<Passage> {
  let heading = "";
  let line = 1;
  for (let start = 0; start < text.length;) {
    const window = text.slice(start, start + MAX_LENGTH);
    const passage = window.slice(0, cutPoint(window, start + MAX_LENGTH >= text.length));
    heading = cut([...passage.matchAll(HEADING)].at(-1)?.[1]?.trim() ?? heading, 100);
    yield { start, location: heading || `L${line}`, text: passage };
    line += passage.split("\n").length - 1;
    start += passage.length;
  }
}
