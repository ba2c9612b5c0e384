// Which rows under the header are data.
import { invalid } from "@/lib/platform/errors";
import { cellAt, type Note } from "../table";
import { examplesOf } from "./examples";
import { filled, gapAbove, type Grid, rowAt } from "./grid";
import type { Header } from "./header";
import { headingsOver, isFigure } from "./kinds";
import { findTotals, isTotalLabel } from "./totals";

const FOOTNOTE =
  /^(?:[*#†※]|\/\/|(?:notes?|sources?|generated|exported|printed|prepared|page \d|end of)\b|\(?\d+ rows?\b|注[\d\s:：意]|备注|说明|(?:数据)?来源|制表|审核|填表)|^[^:：]{1,20}(?:[:：]$|: |：)/i;
const SENTENCE_LENGTH = 30;

/** An unquoted "1,234.50" would otherwise be read as 1. */
function refuseOverlongRows(grid: Grid, { row: headerRow, firstDataRow }: Header, end: number): void {
  const width = grid.widths?.[headerRow] ?? Infinity;
  const beyond = grid.columns.slice(width);
  for (let row = firstDataRow; beyond.length > 0 && row < end; row++) {
    if (beyond.every(({ codes }) => codes[row] === 0)) continue;
    const [line, at, count] = [grid.lines[row], grid.lines[headerRow], grid.widths![row]];
    throw invalid("source", {
      en: `Line ${line} has ${count} cells, but the header in line ${at} has ${width}. Put quotation marks around a number or text that holds the separator, or add the missing heading.`,
      zh: `第 ${line} 行有 ${count} 个单元格，而第 ${at} 行的表头只有 ${width} 个。含有分隔符的数字或文字请加上引号，或补上缺少的列名。`,
    });
  }
}

/** Where another table begins below this one: after a gap, a new header, with or without a title. */
function findNextTable(grid: Grid, { cells, firstDataRow }: Header): { start: number; line: number } | null {
  const firstData = rowAt(grid, firstDataRow);
  for (let start = firstDataRow + 1; start < grid.lines.length - 1; start++) {
    if (gapAbove(grid, start) === 0) continue;
    const row = filled(rowAt(grid, start)).length === 1 ? start + 1 : start;
    const heading = rowAt(grid, row);
    if (filled(heading).length < 2 || heading.some(isFigure) || heading.join() === cells.join()) continue;
    const replaced = headingsOver(heading, firstData);
    const isApart =
      row > start ||
      gapAbove(grid, start) > 1 ||
      replaced > 1 ||
      filled(heading).length < filled(firstData).length;
    if (isApart && headingsOver(heading, rowAt(grid, row + 1)) > 0) return { start, line: grid.lines[row]! };
  }
  return null;
}

/** Where the remarks under the table begin. */
function findFootnotes(grid: Grid, { names, firstDataRow }: Header, end: number): number {
  const rowsHaveFigures = rowAt(grid, firstDataRow).some(isFigure);
  const isRemark = (row: number) => {
    const cells = filled(rowAt(grid, row));
    if (isTotalLabel(cells[0]!)) return false;
    const [first, hasFigures] = [String(cells[0]), cells.some(isFigure)];
    if (cells.length === 1) return names.length > 1 && !hasFigures;
    if (!FOOTNOTE.test(first)) return false;
    return hasFigures ? /[:：]$/.test(first) && cells.length < names.length : rowsHaveFigures;
  };
  let start = end;
  while (start > firstDataRow + 1 && isRemark(start - 1)) start--;
  // A name with nothing beside it may still be data, so something must set the first remark apart.
  for (; start < end; start++) {
    const text = String(filled(rowAt(grid, start))[0]);
    const above = filled(rowAt(grid, start - 1));
    const followsTotal = above.some(isTotalLabel) && above.length < Math.max(3, names.length);
    if (gapAbove(grid, start) > 0 || followsTotal || FOOTNOTE.test(text) || text.length > SENTENCE_LENGTH)
      break;
  }
  return start;
}

export function findBody(
  grid: Grid,
  header: Header,
  keepsTotals: boolean,
): { rows: Uint32Array; notes: Note[] } {
  const { firstDataRow, cells } = header;
  const range = (from: number, to: number) =>
    Array.from({ length: Math.max(0, to - from) }, (_, index) => from + index);
  if (grid.isRecords) return { rows: Uint32Array.from(range(firstDataRow, grid.lines.length)), notes: [] };

  const notes: Note[] = [];
  const listed = (rows: number[]) =>
    examplesOf(rows, (row) => [grid.lines[row]!, filled(rowAt(grid, row))[0]!]);
  const next = findNextTable(grid, header);
  if (next) {
    const text = {
      en: `Another table starts in row ${next.line} and was left out. To read that one, give header_row ${next.line}.`,
      zh: `第 ${next.line} 行起是另一张表，未计入。如需读取它，请将 header_row 设为 ${next.line}。`,
    };
    notes.push({ text, isWarning: true });
  }
  const last = next?.start ?? grid.lines.length;
  const end = findFootnotes(grid, header, last);
  refuseOverlongRows(grid, header, end);
  if (end < last) {
    const { en, zh } = listed(range(end, last));
    notes.push({
      text: { en: `Remarks under the table were left out: ${en}.`, zh: `表格下方的备注未计入：${zh}。` },
    });
  }

  const repeatsHeader = (row: number) =>
    cells.length > 1 && cells.every((cell, index) => cellAt(grid.columns[index]!, row) === cell);
  const isHeading = (row: number) =>
    repeatsHeader(row) ||
    (repeatsHeader(row + 1) && filled(rowAt(grid, row)).length === 1 && gapAbove(grid, row) > 0);
  let rows: number[] = [];
  const headings: number[] = [];
  for (let row = firstDataRow; row < end; row++) (isHeading(row) ? headings : rows).push(row);
  if (headings.length > 0) {
    const { en, zh } = listed(headings);
    notes.push({
      text: { en: `Headings within the table were left out: ${en}.`, zh: `表格中重复的表头未计入：${zh}。` },
    });
  }

  const totals = keepsTotals ? new Map<number, boolean>() : findTotals(grid, rows);
  if (totals.size > 0) {
    rows = rows.filter((row) => !totals.has(row));
    const { en, zh } = listed([...totals.keys()]);
    notes.push({
      text: {
        en: `Totals were left out, so that nothing counts twice: ${en}.`,
        zh: `为避免重复计算，合计行未计入：${zh}。`,
      },
    });
  }
  const wrong = [...totals].flatMap(([row, addsUp]) => (addsUp ? [] : [row]));
  if (wrong.length > 0) {
    const { en, zh } = listed(wrong);
    const text = {
      en: `The file's own total is not the sum of its rows: ${en}. If that row is data, give keep_totals.`,
      zh: `文件中的合计与各行之和不一致：${zh}。如果该行是数据，请设置 keep_totals。`,
    };
    notes.push({ text, isWarning: true });
  }
  return { rows: Uint32Array.from(rows), notes };
}
