// A typed table, held by column. Rows point into each column's values, which a filter or a sort shares and never copies.
import type { Text } from "@/lib/platform/i18n";
import { namesThings } from "./names";
import type { ColumnInfo, ReadAs, Row } from "./shapes";

/** A number is a plain decimal. A date is YYYY-MM, YYYY-MM-DD or YYYY-MM-DDTHH:mm[:ss] on the user's clock. Null is empty. */
export type Cell = string | null;

export interface Coded<Value = string> {
  /** The first is null. A value may occur more than once. */
  values: (Value | null)[];
  /** For each row, the index of its value. */
  codes: Uint32Array;
}

export interface Column extends ColumnInfo, Coded {
  /** A name that it also answers to: "sum of amount" is "amount". */
  alias?: string;
}

/** Something that was left out, or read one way of several. */
export interface Note {
  text: Text;
  column?: string;
  /** The reading of `column` that was not chosen. */
  instead?: ReadAs;
  /** The numbers may differ from what the user expects. */
  isWarning?: true;
}

export interface Table {
  title: string;
  rowCount: number;
  columns: Column[];
  notes: Note[];
  /** For a workbook. */
  sheets?: { all: string[]; chosen: string };
}

// Looking up values that rarely repeat, such as ids and amounts, costs more than it saves.
const SAMPLE_VALUES = 8000;
const MOST_REMEMBERED = 20_000;

export class ColumnBuilder<Value = string> {
  private readonly values: (Value | null)[] = [null];
  private readonly known = new Map<Value, number>();
  private codes = new Uint32Array(64);

  set(row: number, value: Value | null): void {
    if (value === null || value === "") return;
    const rarelyRepeats =
      this.values.length > Math.max(SAMPLE_VALUES, row * 0.95) ||
      this.values.length > Math.max(MOST_REMEMBERED, row / 2);
    let code = rarelyRepeats ? undefined : this.known.get(value);
    if (code === undefined) {
      code = this.values.push(value) - 1;
      if (!rarelyRepeats && code <= MOST_REMEMBERED) this.known.set(value, code);
    }
    if (row >= this.codes.length) this.codes = this.resized(2 * row);
    this.codes[row] = code;
  }

  finish(rowCount: number): Coded<Value> {
    return { values: this.values, codes: this.resized(rowCount) };
  }

  private resized(length: number): Uint32Array<ArrayBuffer> {
    const codes = new Uint32Array(length);
    codes.set(this.codes.subarray(0, length));
    return codes;
  }
}

export function columnOf(info: Omit<Column, keyof Coded>, cells: Cell[]): Column {
  const builder = new ColumnBuilder();
  cells.forEach((cell, row) => builder.set(row, cell));
  return { ...info, ...builder.finish(cells.length) };
}

export function cellAt<Value>({ values, codes }: Coded<Value>, row: number): Value | null {
  return values[codes[row]!] as Value | null;
}

export function everyRow(count: number): Uint32Array {
  return new Uint32Array(count).map((_, row) => row);
}

/** A row past the end comes out empty. */
export function pickRows<Picked extends Coded<unknown>>(column: Picked, rows: Uint32Array): Picked {
  const codes = new Uint32Array(rows.length);
  for (let index = 0; index < rows.length; index++) codes[index] = column.codes[rows[index]!] ?? 0;
  return { ...column, codes };
}

export function infoOf({ name, type, unit }: ColumnInfo): ColumnInfo {
  return {
    name,
    type,
    ...(unit && { unit }),
    ...(type === "number" && namesThings(name) && { is_label: true }),
  };
}

/** Up to `count` rows from `start`, each by column name. */
export function rowsOf({ columns, rowCount }: Table, start = 0, count = rowCount): Row[] {
  return Array.from({ length: Math.max(0, Math.min(count, rowCount - start)) }, (_, index) =>
    Object.fromEntries(columns.map((column) => [column.name, cellAt(column, start + index)])),
  );
}
