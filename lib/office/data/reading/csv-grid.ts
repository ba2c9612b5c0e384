import { invalid } from "@/lib/platform/errors";
import { eachRow, openCsv, type TableRow } from "@/lib/platform/read-table";
import { type Grid, GridBuilder } from "./grid";

const SAMPLE_ROWS = 200;

/** The share of rows that it splits alike. A comma also stands inside numbers and prose, so it must do better to win. */
function fitOf(opening: string, separator: string): number {
  const rows: TableRow[] = [];
  eachRow(opening, separator, (row) => rows.push(row) < SAMPLE_ROWS);
  const counts = new Map<number, number>();
  for (const { cells } of rows)
    if (cells.length > 1) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  const [[width = 0, alike = 0] = []] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0]);
  // A list of amounts with decimal commas, under a heading that has none.
  const isOneColumn =
    rows[0]?.cells.length === 1 &&
    rows.slice(1).every(({ cells }) => /^[^\p{L}]*$/u.test(cells.join("")) && cells.length <= 4);
  if (alike === 0 || (separator === "," && isOneColumn)) return 0;
  return (alike / rows.length) * (separator === "," ? 0.8 : 1) + Math.min(width, 20) / 200;
}

export function csvGrid(text: string): Grid {
  const { plain, opening, separators } = openCsv(text);
  const [best] = separators
    .map((mark) => ({ mark, fit: fitOf(opening, mark) }))
    .sort((a, b) => b.fit - a.fit);
  // Nothing splits a file of one column, and the unit separator is in none.
  const separator = best!.fit > 0.2 ? best!.mark : "\u001f";
  const builder = new GridBuilder();
  const widths: number[] = [];
  eachRow(plain, separator, ({ line, cells, problem }) => {
    if (problem)
      throw invalid("source", { en: `Line ${line}: ${problem.en}`, zh: `第 ${line} 行：${problem.zh}` });
    const statesSeparator = line === 1 && separators.length === 1;
    if (!statesSeparator && builder.add(line, cells)) widths.push(cells.length);
    return true;
  });
  return { ...builder.finish(), widths, separator };
}
