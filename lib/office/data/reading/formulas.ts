// A program that writes XLSX often saves a formula without its result. The everyday ones are worked out here.
import { isAppError } from "@/lib/platform/errors";
import { compile } from "../../calculator/calculate";
import { Wide } from "../../calculator/quantity";
import { cellAt } from "../table";
import type { Grid } from "./grid";

const REFERENCE = /\b([A-Z]{1,2})(\d{1,7})\b/g;
const OVER_RANGE = /\b(SUM|AVERAGE|MIN|MAX)\(([A-Z]{1,2})(\d{1,7}):([A-Z]{1,2})(\d{1,7})\)/g;
/** What a spreadsheet and the calculator read alike. They differ on LOG, on % and on -2^2. */
const PLAIN = /^(?:v|ROUND|ABS|MIN|MAX|[\d.+*/(), -])+$/;
const NUMBER = /^-?\d+(?:\.\d+)?$/;
const MOST_DEPTH = 50;
const MOST_RANGE_CELLS = 5_000_000;

const columnIndex = (letters: string) =>
  [...letters].reduce((index, letter) => index * 26 + letter.charCodeAt(0) - 64, 0) - 1;

/** Puts results in place of the formulas in these columns. One that it cannot work out stays as text. */
export function computeFormulas({ columns, lines }: Grid, uncomputed: Set<number>): void {
  if (uncomputed.size === 0) return;
  const rowOfLine = new Map(lines.map((line, row) => [line, row]));
  const compiled = new Map<string, (values: string[]) => string>();
  const tried = new Set<string>();
  let rangeCells = 0;

  function valueAt(index: number, line: number, depth: number): string {
    const [column, row] = [columns[index], rowOfLine.get(line)];
    if (!column || row === undefined) return "";
    const cell = String(cellAt(column, row) ?? "");
    if (!cell.startsWith("=") || !uncomputed.has(index) || depth > MOST_DEPTH || tried.has(cell)) return cell;
    tried.add(cell);
    const result = workOut(cell.slice(1).toUpperCase().replaceAll("$", ""), depth + 1);
    if (result === null) return cell;
    tried.delete(cell);
    column.values[column.codes[row]!] = Number(result);
    return result;
  }

  function overRange(name: string, [left, top, right, bottom]: string[], depth: number): string {
    const [first, last] = [columnIndex(left!), columnIndex(right!)];
    const lastLine = Math.min(Number(bottom), lines.at(-1)!);
    rangeCells += Math.max(0, last - first + 1) * Math.max(0, lastLine - Number(top) + 1);
    if (rangeCells > MOST_RANGE_CELLS) return "";
    const cells: string[] = [];
    for (let index = first; index <= last; index++)
      for (let line = Number(top); line <= lastLine; line++) cells.push(valueAt(index, line, depth));
    const numbers = cells.filter((cell) => NUMBER.test(cell)).map((cell) => new Wide(cell));
    if (numbers.length === 0 || cells.some((cell) => /^[=#]/.test(cell))) return "";
    const result = numbers.reduce((a, b) =>
      name === "MIN" ? Wide.min(a, b) : name === "MAX" ? Wide.max(a, b) : a.plus(b),
    );
    return result
      .dividedBy(name === "AVERAGE" ? numbers.length : 1)
      .toSignificantDigits(20)
      .toFixed();
  }

  function workOut(formula: string, depth: number): string | null {
    const values: string[] = [];
    const variable = (value: string) => `v${values.push(value) - 1}`;
    const shape = formula
      .replace(OVER_RANGE, (_, name: string, ...corners: string[]) =>
        variable(overRange(name, corners, depth)),
      )
      .replace(REFERENCE, (_, letters: string, line: string) =>
        variable(valueAt(columnIndex(letters), Number(line), depth) || "0"),
      );
    if (!PLAIN.test(shape) || !values.every((value) => NUMBER.test(value))) return null;
    try {
      if (!compiled.has(shape))
        compiled.set(
          shape,
          compile(
            shape,
            values.map((_, index) => `v${index}`),
          ),
        );
      return new Wide(compiled.get(shape)!(values)).toSignificantDigits(15).toFixed();
    } catch (error) {
      if (isAppError(error)) return null;
      throw error;
    }
  }

  for (const line of lines) for (const index of uncomputed) valueAt(index, line, 0);
}
