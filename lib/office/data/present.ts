// A dataset as the tools return it, and as the model reads it.
import { z } from "zod";
import type { Locale } from "@/lib/platform/i18n";
import { cut } from "@/lib/platform/validate";
import type { FormField } from "@/lib/tools/define";
import { oneLine } from "@/lib/tools/one-line";
import { renderList } from "@/lib/tools/paging";
import { chartOf } from "./chart";
import type { Dataset } from "./datasets";
import type { FileOptions } from "./recipe";
import {
  CHART_KINDS,
  type ChartKind,
  type ColumnInfo,
  type DatasetView,
  type Row,
  type ShownNote,
} from "./shapes";
import { sourceChoices } from "./sources";
import { infoOf, rowsOf } from "./table";

const SAMPLE_ROWS = 10;
const ANSWER_ROWS = 30;
const LONGEST_CELL = 500;

/** What the table tools have in common. Reading a large file, or fetching a mail's attachment, takes a while. */
export const TABLE_TOOL = {
  tags: ["tables"] as string[],
  category: "read",
  permission: "auto",
  timeoutSeconds: 120,
  holdsOutsideText: (): boolean => true,
  errorsHoldOutsideText: true,
} as const;

export const datasetInput: z.ZodString = z.string().trim().min(1).max(500);
export const chartInput = z.enum(CHART_KINDS).optional();
export const TABLE_FIELD: FormField = { en: "Table", zh: "表格", choices: sourceChoices };

function shorten(cell: string, length: number): string {
  return cell.length > length ? `${cut(cell, length)}…` : cell;
}

function toInput({
  path,
  sheet,
  read_as,
  header_row,
  keep_totals,
}: FileOptions): DatasetView["fetched_with"] {
  return { source: path, sheet, read_as, header_row, keep_totals };
}

/** `chart` draws it as that, or with "auto" as whatever suits it. */
export function present(
  { id, table, step }: Dataset,
  locale: Locale,
  chart?: ChartKind | "auto",
): DatasetView {
  const usual = chartOf(table, locale);
  const asked = chart === "auto" ? usual : chart && chartOf(table, locale, { kind: chart });
  const notes: ShownNote[] = table.notes.map(({ text, isWarning = false, column, instead }) => ({
    ...{ message: text[locale], warning: isWarning },
    ...(instead && { column, instead }),
  }));
  if (chart && chart !== "auto" && !asked && table.rowCount > 0) {
    const text = {
      en: "There is no chart, since that needs one row for each label. Group the rows first.",
      zh: "图表要求每个标签只有一行，因此未绘制。请先分组。",
    };
    notes.push({ message: text[locale], warning: false });
  }
  const suits = (kind: ChartKind) =>
    kind === "line" ? usual?.over_time : chartOf(table, locale, { kind })?.kind === kind;
  // Groups, and a short list such as a top 20, are the answer itself.
  const sampled =
    step.kind === "group" || (step.kind === "filter" && table.rowCount <= ANSWER_ROWS)
      ? ANSWER_ROWS
      : SAMPLE_ROWS;
  const sample = rowsOf(table, 0, sampled).map((row) =>
    Object.fromEntries(
      Object.entries(row).map(([name, cell]) => [name, cell && shorten(cell, LONGEST_CELL)]),
    ),
  );
  return {
    ...{
      dataset: id,
      title: table.title,
      columns: table.columns.map(infoOf),
      row_count: table.rowCount,
      sample,
      notes,
    },
    chart: asked ?? null,
    chart_kinds:
      usual && table.rowCount > 1 ? CHART_KINDS.filter((kind) => kind === asked?.kind || suits(kind)) : [],
    sheet: table.sheets?.chosen ?? null,
    sheets: table.sheets?.all ?? [],
    fetched_with: step.kind === "file" ? toInput(step.options) : null,
  };
}

export function renderNotes(notes: ShownNote[]): string[] {
  const lines = notes.toSorted((a, b) => Number(b.warning) - Number(a.warning)).slice(0, 8);
  return lines.map(({ message, warning, column, instead }) => {
    const other = instead
      ? ` For the other reading: fetch_data with read_as ${JSON.stringify([{ column, as: instead }])}.`
      : "";
    return `${warning ? "Tell the user" : "Note"}: ${message}${other}`;
  });
}

export function renderRows(columns: ColumnInfo[], rows: Row[], total: number, room: number): string {
  const heading = columns
    .map(
      ({ name, type, unit }) => `${name} (${type}${unit === "%" ? ", 0.1 is 10%" : unit ? `, ${unit}` : ""})`,
    )
    .join(" | ");
  const lines = rows.map((row) =>
    columns.map(({ name }) => shorten(oneLine(row[name] ?? ""), 60)).join(" | "),
  );
  const list = renderList(lines, total, Math.max(0, room - heading.length));
  return `${heading}\n${list.replace(/Narrow the request to see the others\.\)$/, "Never compute from these: use analyze_data or filter_data.)")}`;
}

/** A short table is given whole, and of a long one only a taste. */
export function renderDataset(
  { dataset, title, columns, row_count, sample, notes }: DatasetView,
  room: number,
): string {
  const head = [
    `Dataset ${dataset}, ${title}: ${row_count} rows. The user sees the table.`,
    ...renderNotes(notes),
  ].join("\n");
  return `${head}\n${renderRows(columns, row_count > sample.length ? sample.slice(0, 5) : sample, row_count, room - head.length)}`;
}
