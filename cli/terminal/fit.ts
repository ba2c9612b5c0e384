// Laying text out in a terminal's cells, of which a Chinese character takes two.
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";

const GAP = "  ";
const NARROWEST = 14;

function pad(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - stringWidth(text)));
}

export function wrap(text: string, width: number): string[] {
  return text
    .replaceAll("\t", "    ")
    .split("\n")
    .flatMap((line) =>
      stringWidth(line) <= width ? line : wrapAnsi(line, Math.max(width, 2), { hard: true }).split("\n"),
    );
}

function shorten(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  const start = text.slice(0, 4 * width);
  return `${wrapAnsi(start, width - 1, { hard: true, wordWrap: false, trim: false }).split("\n", 1)[0]}…`;
}

/** Labels in one column, and values wrapped in another. */
export function fitPairs(pairs: [string, string][], width: number): string[] {
  const left = Math.max(...pairs.map(([label]) => stringWidth(label)));
  const room = width - left - GAP.length;
  if (room < NARROWEST)
    return pairs.flatMap(([label, value]) => [label, ...wrap(value, width - 2).map((line) => `  ${line}`)]);
  return pairs.flatMap(([label, value]) =>
    wrap(value, room).map((line, index) => pad(index === 0 ? label : "", left) + GAP + line),
  );
}

/** The first row is the header. Wide columns are shortened, unless `isKept`, and then the last ones are left out. */
export function fitTable(
  rows: string[][],
  width: number,
  isKept: boolean[],
): { lines: string[]; leftOut: string[] } {
  const header = rows[0]!;
  const widths = header.map((_, at) =>
    Math.max(...rows.map((row) => stringWidth(row[at]!.slice(0, 2 * width)))),
  );
  const least = widths.map((full, at) => (isKept[at] ? full : Math.min(full, NARROWEST)));
  // The first column of words says what the row is, so it gets more room before others get any.
  const main = isKept.indexOf(false);
  if (main >= 0) least[main] = Math.min(widths[main]!, Math.max(NARROWEST, Math.floor(width / 3)));
  const total = (sizes: number[]) => sizes.reduce((sum, size) => sum + size + GAP.length, -GAP.length);
  while (least.length > 2 && total(least) > width) least.pop();

  const sizes = widths.slice(0, least.length);
  while (total(sizes) > width) {
    const spare = sizes.map((size, at) => size - least[at]!);
    const widest = spare.indexOf(Math.max(...spare));
    if (spare[widest] === 0) break;
    sizes[widest]!--;
  }
  const lines = rows.map((row) =>
    sizes
      .map((size, at) => pad(shorten(row[at]!, size), size))
      .join(GAP)
      .trimEnd(),
  );
  return { lines, leftOut: header.slice(sizes.length) };
}
