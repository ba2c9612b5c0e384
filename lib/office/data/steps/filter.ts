import { compareDecimals } from "../exact";
import { findColumn, foldLabel } from "../names";
import type { Pace } from "../pace";
import type { Condition, FilterStep, Op } from "../recipe";
import { type Cell, type Column, everyRow, pickRows, type Table } from "../table";
import { compareTexts, sortRows } from "./sort";

/** As far as both go, so that a time is on its day and a day in its month. A bare day starts at midnight. */
function compareDates(cell: string, bound: string): number {
  const full = cell.length === 10 ? `${cell}T00:00` : cell;
  const length = Math.min(full.length, bound.length);
  const [a, b] = [full.slice(0, length), bound.slice(0, length)];
  return a < b ? -1 : Number(a > b);
}

const COMPARE: Record<Column["type"], (cell: string, bound: string) => number> = {
  number: compareDecimals,
  date: compareDates,
  text: compareTexts,
};

/** By where the cell lies: before the span, in it, or after it. */
const PASSES: Record<Exclude<Op, "contains" | "ne">, (place: number) => boolean> = {
  eq: (place) => place === 0,
  lt: (place) => place < 0,
  lte: (place) => place <= 0,
  gt: (place) => place > 0,
  gte: (place) => place >= 0,
};

function testOf({ type }: Column, { op, spans }: Condition): (cell: Cell) => boolean {
  const compare = COMPARE[type];
  const texts = spans.flatMap((span) => (span ? [foldLabel(span[0])] : []));
  const labels = new Set(texts);
  const matches = (cell: Cell): boolean => {
    if (cell === null) return spans.includes(null);
    if (op === "contains") return texts.some((text) => foldLabel(cell).includes(text));
    if (type === "text" && (op === "eq" || op === "ne")) return labels.has(foldLabel(cell));
    const passes = PASSES[op === "ne" ? "eq" : op];
    return spans.some(
      (span) => span && passes(compare(cell, span[0]) < 0 ? -1 : Number(compare(cell, span[1]) > 0)),
    );
  };
  return op === "ne" ? (cell) => !matches(cell) : matches;
}

export async function filterTable(table: Table, step: FilterStep, pace: Pace): Promise<Table> {
  let rows = everyRow(table.rowCount);
  for (const condition of step.where) {
    const column = findColumn(table.columns, condition.column, "where");
    const passes = await pace.map(column.values, testOf(column, condition));
    let kept = 0;
    for (const row of rows) if (passes[column.codes[row]!]) rows[kept++] = row;
    rows = rows.subarray(0, kept);
  }
  rows = (await sortRows(table, rows, step.order, pace)).subarray(0, step.limit);
  const columns: Column[] = [];
  for (const column of step.columns?.map((name) => findColumn(table.columns, name, "columns")) ??
    table.columns) {
    columns.push(pickRows(column, rows));
    await pace.breathe();
  }
  return { title: table.title, rowCount: rows.length, columns, notes: table.notes };
}
