// Copies a dataset's table and chart into a report, which then stays true whatever becomes of the source.
import { invalid } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import { cut } from "@/lib/platform/validate";
import type { OpenContext } from "@/lib/tools/define";
import { chartOf } from "../data/chart";
import type { Dataset } from "../data/datasets";
import { measureRank, wordsOf } from "../data/names";
import { Pace } from "../data/pace";
import type { Step } from "../data/recipe";
import type { Chart, ChartKind } from "../data/shapes";
import { requireDataset } from "../data/sources";
import { summarise } from "../data/summary";
import { cellAt, type Column, infoOf, type Table } from "../data/table";
import { type FrozenTable, MOST, type Section } from "./report";

const GROUP_SUM = /^sum of |合计$/;
const NOT_ADDITIVE =
  /\b(?:mean|median|min|max|avg|average|per|unit|each|rate|ratio|percent|share|margin|balance|cumulative|running|ytd)\b|(?<!total )price|%|均|中位|最[大小高低]|单[价位]|率|占比|余额|累计/;

export function shorten(text: string, most: number = MOST.cell): string {
  return text.length > most ? `${cut(text, most - 1)}…` : text;
}

/** Only where its name says so, since a wrong total is worse than none. */
function addsUp(column: Column): boolean {
  const { name, type, unit, is_label } = infoOf(column);
  if (type !== "number" || is_label || unit === "%" || NOT_ADDITIVE.test(wordsOf(name))) return false;
  return column.alias === "count" || GROUP_SUM.test(name) || measureRank(name) > 0;
}

/** A source's own row of totals would be counted on top of the rows that it sums. */
async function mayHoldTotals({ db }: OpenContext, { id, lineage }: Dataset): Promise<boolean> {
  const made = await db.dataset.findMany({ where: { id: { in: [id, ...lineage] } }, select: { step: true } });
  return made
    .map(({ step }) => step as unknown as Step)
    .some((step) => step.kind === "file" && step.options.keep_totals);
}

async function freezeTable(context: OpenContext, dataset: Dataset): Promise<FrozenTable> {
  const { rowCount, columns: all } = dataset.table;
  const columns = all.slice(0, MOST.columns);
  const rowAt = (_: unknown, row: number) =>
    columns.map((column) => cellAt(column, row)).map((cell) => cell && shorten(cell));
  const isSummed = rowCount > 1 && !(await mayHoldTotals(context, dataset));
  const pace = new Pace(context.signal);
  const totals: (string | null)[] = [];
  for (const column of columns)
    totals.push(isSummed && addsUp(column) ? (await summarise(column, pace)).sum! : null);
  return {
    columns: columns.map((column) => ({ ...infoOf(column), name: shorten(column.name) })),
    rows: Array.from({ length: Math.min(rowCount, MOST.rows) }, rowAt),
    ...(totals.some(Boolean) && { totals }),
    ...{ row_count: rowCount, column_count: all.length },
  };
}

function freezeChart({ user }: OpenContext, table: Table, kind: ChartKind): Chart {
  const chart = chartOf(table, user.locale, { kind });
  if (!chart) {
    throw invalid("sections", {
      en: `A chart needs a column of amounts and one row for each label, which ${quote(table.title)} does not have. Group it with analyze_data and give that dataset, or leave out the chart.`,
      zh: `图表需要一个数值列，且每个标签只有一行，而 ${quote(table.title)} 不符合。请先用 analyze_data 分组并改用其结果，或去掉图表。`,
    });
  }
  return {
    ...chart,
    title: shorten(chart.title),
    labels: chart.labels.map((label) => shorten(label)),
    series: chart.series.map(({ name, values }) => ({ name: shorten(name), values })),
  };
}

/** A dataset without rows is no error, since a report on a schedule will meet a quiet week. */
export async function freezeDataset(
  context: OpenContext,
  handle: string,
  shown: { chart?: ChartKind; table?: boolean },
): Promise<Section> {
  const dataset = await requireDataset(context, handle, "sections");
  const { table } = dataset;
  const chart = shown.chart && table.rowCount > 0 ? freezeChart(context, table, shown.chart) : undefined;
  const warnings = table.notes
    .filter(({ isWarning }) => isWarning)
    .map(({ text }) => shorten(text[context.user.locale], MOST.note));
  return {
    chart,
    table: chart && shown.table === false ? undefined : await freezeTable(context, dataset),
    source: shorten(table.title),
    warnings: [...new Set(warnings)].slice(0, MOST.warnings),
  };
}
