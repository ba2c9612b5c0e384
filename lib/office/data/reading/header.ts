// Where a table starts, and what its columns are called.
import { invalid } from "@/lib/platform/errors";
import type { Locale } from "@/lib/platform/i18n";
import { cut } from "@/lib/platform/validate";
import { distinctNames, measureRank } from "../names";
import type { Note } from "../table";
import { filled, gapAbove, type Grid, type RawRow, rowAt } from "./grid";
import { headingsOver, isFigure, kindOf } from "./kinds";
import { isUnit, meansEmpty } from "./numbers";

const WITHIN_ROWS = 50;
const LONGEST_NAME = 100;
/** "# Exported: …", or "Customer:" with its value beside it. */
const REMARK = /^(?:# |\/\/)|[:：]$|^[^:：]{1,20}(?:: |：)\S/;

export interface Header {
  names: string[];
  /** As the file has it. Empty if the table has no header. */
  cells: RawRow;
  /** Of the header, or of the first row if there is none. */
  row: number;
  firstDataRow: number;
  notes: Note[];
}

function isUnitsRow(row: RawRow, below: RawRow = []): boolean {
  const unit = (text: string) => isUnit(text) || /^[(（[]\D*[)）\]]$/.test(text);
  const cells = filled(row).map(String);
  const saysSomething = row.some(
    (cell, index) => cell !== null && unit(String(cell)) && isFigure(below[index]),
  );
  return (
    cells.every((cell) => meansEmpty(cell) || unit(cell)) &&
    (saysSomething || cells.every((cell) => cell === "-"))
  );
}

/** Whether a heading such as "amount" stands over a figure. */
function namesMeasure(row: RawRow, below: RawRow): boolean {
  return row.some(
    (cell, index) => isFigure(below[index]) && /^\D+$/.test(String(cell)) && measureRank(String(cell)) > 0,
  );
}

/** The first row that is wide enough, unless a fuller one soon after it heads the figures. */
function findHeaderRow(grid: Grid, top: RawRow[]): number {
  const sizes = top.map((row) => filled(row).length);
  const usual = sizes.toSorted((a, b) => a - b)[Math.floor(sizes.length * 0.8)]!;
  const isRemark = (row: RawRow) =>
    REMARK.test(String(filled(row)[0])) &&
    !filled(row).every((cell) => /[:：]$/.test(String(cell)) && filled(row).length > 1);
  const isCandidate = (row: number) =>
    sizes[row]! > usual / 2 && !(isRemark(top[row]!) && sizes[row]! <= Math.max(2, usual - 1));
  const first = Math.max(
    0,
    top.findIndex((_, row) => isCandidate(row)),
  );
  for (let row = first + 1; row < Math.min(first + 10, top.length - 1); row++) {
    const above = Math.max(...sizes.slice(first, row));
    const endsPreamble = gapAbove(grid, row) > 0 && above <= 2 && sizes[row]! >= above && row - first <= 3;
    const followsData =
      row > first + 1 &&
      headingsOver(top[first]!, top[first + 1]!) > 0 &&
      (above > 2 || (sizes[row] === above && namesMeasure(top[first]!, top[first + 1]!)));
    const below = top[row + (isUnitsRow(top[row + 1]!, top[row + 2]) ? 2 : 1)] ?? [];
    const isHeader = headingsOver(top[row]!, below) > 0 && !isUnitsRow(top[row]!, below);
    // As full as the row above it, so only its words can tell it from a first row that has no figures.
    const isUnderGroups = row === first + 1 && sizes[row] === above && namesMeasure(top[row]!, below);
    if ((sizes[row]! > above || endsPreamble || isUnderGroups) && isHeader && !followsData) return row;
  }
  return first;
}

function looksLikeData(row: RawRow, next: RawRow | undefined): boolean {
  const numbers = row.filter((cell) => kindOf(cell) === "number").map(Number);
  const counts = numbers.length > 2 && numbers.every((number, index) => number === numbers[0]! + index);
  if (!next || !row.some(isFigure) || headingsOver(row, next) > 0 || counts) return false;
  return !row.some((cell, index) => kindOf(cell) === "words" && isFigure(next[index]));
}

/** A heading that is blank or repeated takes that of the group above it, which a merged cell has only at its left. */
function withGroups(cells: RawRow, above: RawRow): string[] {
  let group = "";
  return cells.map((cell, index) => {
    group = String(above[index] ?? group);
    if (cell === null) return String(above[index] ?? "");
    return cells.indexOf(cell) === cells.lastIndexOf(cell) ? String(cell) : `${group} ${cell}`;
  });
}

function chosenRow({ lines }: Grid, line: number): number {
  const row = lines.indexOf(line);
  if (row >= 0 || line === 0) return Math.max(0, row);
  throw invalid("header_row", {
    en: `Row ${line} is blank or past the end, so it cannot be the header. The last row is ${lines.at(-1)}.`,
    zh: `第 ${line} 行是空行或已超出末尾，不能作为表头。最后一行是第 ${lines.at(-1)} 行。`,
  });
}

/** `line` is the user's choice of header, or 0 for none. */
export function findHeader(grid: Grid, locale: Locale, line?: number): Header {
  const top = grid.lines.slice(0, WITHIN_ROWS).map((_, row) => rowAt(grid, row));
  const isKnown = grid.isRecords || line !== undefined;
  const row = grid.isRecords ? 0 : line === undefined ? findHeaderRow(grid, top) : chosenRow(grid, line);
  const isMissing = isKnown ? line === 0 && !grid.isRecords : looksLikeData(top[row]!, top[row + 1]);
  const cells = isMissing ? [] : rowAt(grid, row);
  const above = row > 0 && gapAbove(grid, row) === 0 ? rowAt(grid, row - 1) : [];
  const headings = withGroups(cells, filled(above).length > 1 ? above : []);
  const names = grid.columns.map(
    (_, index) =>
      cut(headings[index]?.replace(/\s+/g, " ").trim() ?? "", LONGEST_NAME) ||
      { en: `Column ${index + 1}`, zh: `第${index + 1}列` }[locale],
  );

  const notes: Note[] = [];
  const at = grid.lines[row]!;
  if (isMissing && !isKnown) {
    const text = {
      en: `Row ${at} looks like data, so it is counted and the columns are numbered. If it is the header, give header_row ${at}.`,
      zh: `第 ${at} 行看起来是数据，已计入统计，各列按序号命名。如果它是表头，请将 header_row 设为 ${at}。`,
    };
    notes.push({ text, isWarning: true });
  } else if (row > 0 && !isKnown) {
    const dropsRows = top
      .slice(1, row)
      .some(
        (cells, index) =>
          headingsOver(top[index]!, cells) > 0 && filled(cells).length >= filled(top[row]!).length,
      );
    notes.push({
      ...(dropsRows && { isWarning: true }),
      text: {
        en: `The header is row ${at}. What is above it was left out.`,
        zh: `表头在第 ${at} 行，其上方的内容未计入。`,
      },
    });
  }
  const next = rowAt(grid, row + 1);
  const hasUnits =
    !isMissing && !grid.isRecords && row + 2 < grid.lines.length && isUnitsRow(next, rowAt(grid, row + 2));
  if (hasUnits) {
    const [unitsAt, units] = [grid.lines[row + 1], cut(filled(next).join(", "), 80)];
    notes.push({
      text: {
        en: `Row ${unitsAt} holds units (${units}) and was left out.`,
        zh: `第 ${unitsAt} 行是单位（${units}），未计入。`,
      },
    });
  }
  return {
    names: distinctNames(names),
    cells,
    row,
    firstDataRow: row + Number(!isMissing) + Number(hasUnits),
    notes,
  };
}
