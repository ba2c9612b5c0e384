import { AppError } from "@/lib/platform/errors";

const MOST = { rows: 500_000, columns: 500, cells: 4_000_000 };
const UNITS = { rows: "行", columns: "列", cells: "个单元格" };

export function assertFits(rows: number, columns: number, field: string): void {
  const over =
    rows > MOST.rows ? "rows" : columns > MOST.columns ? "columns" : rows * columns > MOST.cells && "cells";
  if (!over) return;
  const most = MOST[over].toLocaleString("en");
  const text = {
    en: `A table may have up to ${most} ${over}, and this one has more. Split it, or leave out rows or columns first.`,
    zh: `表格最多可有 ${most} ${UNITS[over]}，此表已超出。请先拆分，或去掉部分行、列。`,
  };
  throw new AppError("LIMIT_EXCEEDED", text, { field });
}
