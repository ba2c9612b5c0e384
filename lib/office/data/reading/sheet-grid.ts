import type { Cell, Sheet } from "../../files/reading/sheets";
import { computeFormulas } from "./formulas";
import { type Grid, GridBuilder, type Raw } from "./grid";

export interface SheetGrid extends Grid {
  hiddenRows: number;
}

function toRaw({ kind, text, formula }: Cell): Raw {
  if (kind === "uncomputed") return `=${formula}`;
  return kind === "number" && text.includes(".") ? Number(text) : text;
}

export async function sheetGrid(sheet: Sheet): Promise<SheetGrid> {
  const builder = new GridBuilder();
  const percents = new Set<number>();
  const uncomputed = new Set<number>();
  let hiddenRows = 0;
  for await (const { number, hidden, cells } of sheet.rows()) {
    if (hidden) hiddenRows++;
    cells.forEach((cell, index) => {
      if (cell?.isPercent) percents.add(index);
      if (cell?.kind === "uncomputed") uncomputed.add(index);
    });
    builder.add(
      number,
      cells.map((cell) => cell && toRaw(cell)),
    );
  }
  const grid = builder.finish();
  computeFormulas(grid, uncomputed);
  return { ...grid, percents, hiddenRows };
}
