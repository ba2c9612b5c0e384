import type { Shown } from "@/lib/office/files/files";

export interface Highlight {
  offset: number;
  /** Without it, to the end of the passage. */
  length?: number;
}

/** Text that is drawn in one go. */
export interface Stretch {
  /** The page or slide that starts here. */
  mark: string | null;
  text: string;
  isHighlighted: boolean;
}

/** Where a passage's highlight starts and ends, widened to whole lines. */
function highlightIn(
  { start, text }: Shown["passages"][number],
  { offset, length }: Highlight,
): [number, number] {
  const from = offset - start;
  const to = length ? from + length : from < 0 ? 0 : text.length;
  if (from >= text.length || to <= 0) return [0, 0];
  return [from > 0 ? text.lastIndexOf("\n", from - 1) + 1 : 0, text.indexOf("\n", to - 1) + 1 || text.length];
}

export function toStretches(passages: Shown["passages"], highlight: Highlight | null): Stretch[] {
  const stretches: Stretch[] = [];
  for (const passage of passages) {
    const [from, to] = highlight ? highlightIn(passage, highlight) : [0, 0];
    const parts = [passage.text.slice(0, from), passage.text.slice(from, to), passage.text.slice(to)];
    let { mark } = passage;
    for (const [index, text] of parts.entries()) {
      if (!text) continue;
      const last = stretches.at(-1);
      const isHighlighted = index === 1;
      if (last?.isHighlighted === isHighlighted && !mark) last.text += text;
      else stretches.push({ mark, text, isHighlighted });
      mark = null;
    }
  }
  return stretches;
}
