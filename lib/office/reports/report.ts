// What a .report file holds. Anyone can upload one, so it is checked whenever it is read.
import { z } from "zod";
import { LOCALES } from "@/lib/platform/i18n";
import { CHART_KINDS } from "../data/shapes";
import { Unreadable } from "../files/reading/problems";

export const MOST = {
  bytes: 4 * 1024 * 1024,
  sections: 30,
  /** These two are for the whole report. Each costs a few seconds to turn into a Word file. */
  cells: 12_000,
  characters: 100_000,
  title: 200,
  text: 20_000,
  rows: 200,
  columns: 12,
  cell: 500,
  warnings: 20,
  note: 1000,
};

/** Word refuses to open a file that has one of these. */
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\uFFFE\uFFFF\p{Surrogate}]/gu;

export function printable(text: string): string {
  return text.replace(UNPRINTABLE, "");
}

const text = (most: number) => z.string().max(most).overwrite(printable);
const cell = text(MOST.cell);
const row = z.array(cell.nullable()).max(MOST.columns);

const tableSchema = z
  .object({
    columns: z
      .array(
        z.object({
          name: cell,
          type: z.enum(["number", "date", "text"]),
          unit: cell.optional(),
          is_label: z.boolean().optional(),
        }),
      )
      .min(1)
      .max(MOST.columns),
    /** Numbers are plain decimal strings. */
    rows: z.array(row).max(MOST.rows),
    /** Of every row, also those that were cut. Null where a sum would mean nothing. */
    totals: row.optional(),
    /** How large it was before it was cut. */
    row_count: z.int().min(0),
    column_count: z.int().min(1),
  })
  .refine(({ columns, rows, totals = columns }) =>
    [...rows, totals].every(({ length }) => length === columns.length),
  );

const chartSchema = z
  .object({
    kind: z.enum(CHART_KINDS),
    title: cell,
    labels: z.array(cell).min(1).max(400),
    series: z
      .array(z.object({ name: cell, values: z.array(z.number().nullable()).max(400) }))
      .min(1)
      .max(6),
    unit: cell.optional(),
    over_time: z.boolean(),
    caption: cell.optional(),
  })
  .refine(({ labels, series }) => series.every(({ values }) => values.length === labels.length))
  .refine(
    ({ kind, series: [first, second] }) =>
      kind !== "pie" || (!second && first?.values.every((value) => (value ?? 0) >= 0)),
  );

const sectionSchema = z.object({
  heading: text(MOST.title).optional(),
  /** Markdown. */
  text: text(MOST.text).optional(),
  chart: chartSchema.optional(),
  table: tableSchema.optional(),
  source: cell.optional(),
  /** How the source was read, where that may have changed its numbers. */
  warnings: z.array(text(MOST.note)).max(MOST.warnings).optional(),
});

export function isWithinBounds(sections: Section[]): boolean {
  const cells = sections.reduce(
    (sum, { table }) => sum + (table ? table.rows.length * table.columns.length : 0),
    0,
  );
  const characters = sections.reduce((sum, { text = "" }) => sum + text.length, 0);
  return cells <= MOST.cells && characters <= MOST.characters;
}

const reportSchema = z.object({
  deskhand_report: z.literal(1),
  title: text(MOST.title).min(1),
  locale: z.enum(LOCALES),
  author: cell,
  date: z.iso.date(),
  sections: z.array(sectionSchema).max(MOST.sections).refine(isWithinBounds),
});

export type Report = z.infer<typeof reportSchema>;
export type Section = z.infer<typeof sectionSchema>;
export type FrozenTable = z.infer<typeof tableSchema>;

export function parseReport(bytes: Buffer): Report {
  try {
    if (bytes.length <= MOST.bytes) return reportSchema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    // Whatever is wrong with it, the remedy is the same.
  }
  throw new Unreadable("damaged");
}
