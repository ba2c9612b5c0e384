// What a report says around its figures, the same in every form that it takes.
import { formatDay } from "@/lib/platform/dates/format";
import type { Locale } from "@/lib/platform/i18n";
import { formatCell, formatNumber } from "../data/format-cell";
import type { Chart } from "../data/shapes";
import type { FrozenTable, Report, Section } from "./report";

export interface Grid {
  head: string[];
  rows: string[][];
  totals?: string[];
}

export function bylineOf({ author, date, locale }: Report): string {
  return [author, formatDay(date, locale)].filter(Boolean).join(" · ");
}

export function captionOf({ title, caption }: Chart): string {
  return caption ? `${title} · ${caption}` : title;
}

export function gridOf({ columns, rows, totals, row_count }: FrozenTable, locale: Locale): Grid {
  const withCents = columns.map((_, index) => rows.some((row) => row[index]?.includes(".")));
  const format = (row: (string | null)[]) =>
    columns.map((column, index) => formatCell(row[index], column, withCents[index]));
  const count = formatNumber(row_count);
  const label = (
    rows.length < row_count
      ? { en: `Total of all ${count} rows`, zh: `全部 ${count} 行合计` }
      : { en: "Total", zh: "合计" }
  )[locale];
  return {
    head: columns.map(({ name }) => name),
    rows: rows.map(format),
    totals: totals && format(totals).map((cell, index) => (index === 0 ? `${label} ${cell}`.trim() : cell)),
  };
}

function cutsOf({ columns, rows, row_count, column_count }: FrozenTable, locale: Locale): string[] {
  const firstOf = (shown: number, all: number, en: string, zh: string) => {
    const [some, of] = [formatNumber(shown), formatNumber(all)];
    const text = {
      en: `Only the first ${some} of ${of} ${en} are shown.`,
      zh: `共 ${of} ${zh}，仅显示前 ${some} ${zh}。`,
    };
    return shown < all ? [text[locale]] : [];
  };
  if (row_count === 0) return [{ en: "The table has no rows.", zh: "表格中没有数据。" }[locale]];
  return [
    ...firstOf(rows.length, row_count, "rows", "行"),
    ...firstOf(columns.length, column_count, "columns", "列"),
  ];
}

/** What a reader must know to trust a section's numbers. */
export function cautionsOf({ table, warnings = [] }: Section, locale: Locale): string[] {
  return [...(table ? cutsOf(table, locale) : []), ...warnings];
}

export function smallPrintOf(section: Section, locale: Locale): string[] {
  const source = section.source ? [{ en: "Source: ", zh: "数据来源：" }[locale] + section.source] : [];
  return [...cautionsOf(section, locale), ...source];
}
