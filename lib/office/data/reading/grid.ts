// A file's cells as they were saved, before anything is known of headers or types.
import { assertFits } from "../limits";
import { cellAt, type Coded, ColumnBuilder } from "../table";

/** A JavaScript number is one that the file itself stores as a number, so its point is no thousands separator. */
export type Raw = string | number;
export type RawRow = (Raw | null)[];

export interface Grid {
  columns: Coded<Raw>[];
  /** Of each row, as the user's editor or spreadsheet counts. Blank rows are left out. */
  lines: number[];
  /** How many cells each row was saved with, empty ones included. Only for CSV. */
  widths?: number[];
  separator?: string;
  /** The columns that a spreadsheet shows as percentages. */
  percents?: Set<number>;
  /** The first row is the header for certain, and all the others are data. */
  isRecords?: boolean;
}

/** Room for the rows above and below the table, so that one just at the limit passes. */
const SPARE_ROWS = 100;
const UNUSUAL = /[^ -~\u4e00-\u9fff]|^[ =]| $/;
const INVISIBLE = /\p{Cc}\[[\d;]*m|[^\P{Cc}\n\t]|[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/gu;

/** ="007" is how exports keep Excel from dropping zeros. */
function clean(text: string): string {
  if (!UNUSUAL.test(text)) return text;
  return text
    .replace(INVISIBLE, "")
    .replace(/^="([^"]*)"$/, "$1")
    .toWellFormed()
    .normalize("NFC")
    .trim();
}

export class GridBuilder {
  private readonly columns: ColumnBuilder<Raw>[] = [];
  private readonly lines: number[] = [];

  /** False if the row is blank. */
  add(line: number, cells: (Raw | null | undefined)[]): boolean {
    const row = this.lines.length;
    let isBlank = true;
    cells.forEach((saved, index) => {
      const cell = typeof saved === "string" ? clean(saved) : (saved ?? "");
      if (cell === "") return;
      assertFits(row - SPARE_ROWS, Math.max(index + 1, this.columns.length), "source");
      while (this.columns.length <= index) this.columns.push(new ColumnBuilder());
      this.columns[index]!.set(row, cell);
      isBlank = false;
    });
    if (!isBlank) this.lines.push(line);
    return !isBlank;
  }

  finish(): Grid {
    return { columns: this.columns.map((column) => column.finish(this.lines.length)), lines: this.lines };
  }
}

export function rowAt({ columns }: Grid, row: number): RawRow {
  return columns.map((column) => cellAt(column, row) ?? null);
}

export function filled(row: RawRow): Raw[] {
  return row.filter((cell) => cell !== null);
}

/** How many blank lines lie just above a row. */
export function gapAbove({ lines }: Grid, row: number): number {
  return row === 0 ? 0 : lines[row]! - lines[row - 1]! - 1;
}
