// What the table tools return.
import { z } from "zod";

export const READINGS = [
  "text",
  "number",
  "date",
  "decimal_point",
  "decimal_comma",
  "day_first",
  "month_first",
] as const;
export type ReadAs = (typeof READINGS)[number];

export const STATS = ["sum", "mean", "median", "min", "max"] as const;
export type Stat = (typeof STATS)[number];

export const CHART_KINDS = ["bar", "line", "pie"] as const;
export type ChartKind = (typeof CHART_KINDS)[number];

const columnSchema = z.object({
  name: z.string(),
  type: z.enum(["number", "date", "text"]),
  unit: z.string().optional().describe("With %, the value 0.15 is 15%"),
  is_label: z.boolean().optional().describe("Its numbers name things, as years and order numbers do"),
});
export type ColumnInfo = z.infer<typeof columnSchema>;

const rowSchema = z.record(z.string(), z.string().nullable());
export type Row = z.infer<typeof rowSchema>;

const chartSchema = z.object({
  kind: z.enum(CHART_KINDS),
  title: z.string(),
  labels: z.array(z.string()),
  series: z.array(z.object({ name: z.string(), values: z.array(z.number().nullable()) })),
  unit: z.string().optional(),
  over_time: z.boolean().describe("The labels are periods, in order"),
  caption: z.string().optional().describe("What the chart leaves out"),
});
export type Chart = z.infer<typeof chartSchema>;

const noteSchema = z.object({
  message: z.string(),
  warning: z.boolean(),
  column: z.string().optional(),
  instead: z.enum(READINGS).optional().describe("Give it in read_as for the other reading of the column"),
});
export type ShownNote = z.infer<typeof noteSchema>;

export const readAsSchema = z.strictObject({ column: z.string().max(300), as: z.enum(READINGS) });

const aboutDataset = {
  dataset: z.string(),
  title: z.string(),
  notes: z.array(noteSchema),
  chart: chartSchema.nullable().describe("If one was asked for, or the rows are groups"),
  chart_kinds: z.array(z.enum(CHART_KINDS)).describe("Those that suit it"),
  sheet: z.string().nullable(),
  sheets: z.array(z.string()),
  fetched_with: z
    .looseObject({ source: z.string(), read_as: z.array(readAsSchema).optional() })
    .nullable()
    .describe("The input of fetch_data, if the rows come straight from a file"),
};

export const datasetSchema = z.object({
  ...aboutDataset,
  columns: z.array(columnSchema),
  row_count: z.number(),
  sample: z.array(rowSchema).describe("The first rows. Numbers are plain decimal strings"),
});
export type DatasetView = z.infer<typeof datasetSchema>;

const decimal = z.string().nullable().optional();
const summarySchema = columnSchema.omit({ name: true }).extend({
  count: z.number().describe("Cells that are not empty"),
  empty: z.number(),
  ...{ sum: decimal, mean: decimal, median: decimal, min: decimal, max: decimal },
  distinct: z.number().optional(),
  counts: z.record(z.string(), z.number()).optional().describe("Of a text column's most frequent values"),
});
export type Summary = z.infer<typeof summarySchema>;

const summaries = z.record(z.string(), summarySchema);

export const analysisSchema = z.object({
  ...aboutDataset,
  dataset: z.string().describe("With group_by, a new dataset of one row for each group"),
  row_count: z.number(),
  columns: summaries,
  asked: z.record(z.string(), z.unknown()).describe("The input, without its dataset"),
  findings: z.array(z.string()),
  group_count: z.number(),
  groups: z.array(z.object({ key: z.string(), by: rowSchema, row_count: z.number(), columns: summaries })),
  table: datasetSchema.pick({ columns: true, row_count: true, sample: true }).describe("Of `dataset`"),
});
export type Analysis = z.infer<typeof analysisSchema>;

/** Some rows of a dataset, as a page shows them. */
export interface DatasetPage {
  columns: ColumnInfo[];
  rows: Row[];
  total: number;
  next_cursor: string | null;
}
