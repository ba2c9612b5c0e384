// A first look at single cells, for telling a table's header and footer from its rows.
import { readMoment } from "./dates";
import type { Raw, RawRow } from "./grid";
import { meansEmpty, readFigure } from "./numbers";

export type Kind = "empty" | "number" | "date" | "words";

export function kindOf(cell: Raw | null | undefined): Kind {
  if (cell === null || cell === undefined || meansEmpty(cell)) return "empty";
  return readFigure(cell) ? "number" : readMoment(cell, "UTC") ? "date" : "words";
}

export function isFigure(cell: Raw | null | undefined): boolean {
  return ["number", "date"].includes(kindOf(cell));
}

const isPeriod = (cell: Raw | null) => kindOf(cell) === "date" || /^(?:19|20)\d\d$/.test(String(cell));

/** In how many columns this row has a heading where the other has a figure. None if it has figures that are no periods. */
export function headingsOver(row: RawRow, below: RawRow): number {
  const headsAmounts = (index: number) => kindOf(below[index]) === "number" && !isPeriod(below[index]!);
  if (row.some((cell, index) => isFigure(cell) && !(isPeriod(cell) && headsAmounts(index)))) return 0;
  return row.filter((cell, index) => kindOf(cell) !== "empty" && isFigure(below[index])).length;
}
