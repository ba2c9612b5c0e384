// What a page or a program reads of a dataset beyond its sample: rows, a chart, or the whole as a file.
import { z } from "zod";
import type { User } from "@/lib/platform/auth/user";
import { CSV_START, csvLines } from "@/lib/platform/csv";
import type { Platform } from "@/lib/platform/services";
import { validate } from "@/lib/platform/validate";
import { pageInfo, pageInput, pageWindow } from "@/lib/tools/paging";
import { chartOf } from "./chart";
import { loadDataset } from "./datasets";
import { findColumn } from "./names";
import { Pace } from "./pace";
import { type Chart, CHART_KINDS, type DatasetPage } from "./shapes";
import { filterTable } from "./steps/filter";
import { type Cell, cellAt, type Column, infoOf, rowsOf, type Table } from "./table";
import { writeXlsx, XLSX_TYPE } from "./write-xlsx";

type Options = Record<string, string | undefined>;

export interface TableFile {
  name: string;
  type: string;
  pieces: AsyncIterable<string | Uint8Array>;
}

const CELLS_AT_ONCE = 4000;
const MOST_SECONDS = 120;
const orderInput = { sort: z.string().optional(), order: z.enum(["asc", "desc"]).default("asc") };
export const pageSchema = z.strictObject({
  ...orderInput,
  ...pageInput,
  limit: z.coerce.number().pipe(pageInput.limit.unwrap()).optional(),
});
export const chartSchema = z.strictObject({ kind: z.enum(CHART_KINDS).optional() });
export const fileSchema = z.strictObject({ ...orderInput, format: z.enum(["csv", "xlsx"]).default("csv") });

function toCsvCell(cell: Cell, { type }: Column): Cell {
  return cell && type === "date" ? cell.replace("T", " ") : cell;
}

async function* writeCsv({ columns, rowCount }: Table, pace: Pace): AsyncGenerator<string> {
  yield CSV_START + csvLines([columns.map(({ name }) => name)]);
  const size = Math.ceil(CELLS_AT_ONCE / columns.length);
  for (let start = 0; start < rowCount; start += size) {
    const cellsOf = (_: unknown, index: number) =>
      columns.map((column) => toCsvCell(cellAt(column, start + index), column));
    yield csvLines(Array.from({ length: Math.min(size, rowCount - start) }, cellsOf));
    await pace.breathe();
  }
}

export class DatasetViews {
  /** One order of one table, so that paging through it sorts once. */
  private lastSorted?: { key: string; table: WeakRef<Table> };

  constructor(private readonly platform: Platform) {}

  async page(user: User, id: string, options: Options): Promise<DatasetPage> {
    const { sort, order, ...page } = validate(pageSchema, options);
    const table = await this.load(user, id, sort, order);
    const { skip, take } = pageWindow(page);
    return {
      columns: table.columns.map(infoOf),
      rows: rowsOf(table, skip, take),
      ...pageInfo(page, table.rowCount),
    };
  }

  async chart(user: User, id: string, options: Options): Promise<{ chart: Chart | null }> {
    const choice = validate(chartSchema, options);
    return { chart: chartOf(await this.load(user, id), user.locale, choice) };
  }

  async file(user: User, id: string, options: Options): Promise<TableFile> {
    const { sort, order, format } = validate(fileSchema, options);
    const table = await this.load(user, id, sort, order);
    const name = `${table.title.replace(/\.(?:csv|tsv|xlsx|json|txt)\b/gi, "").replace(/[\\/:*?"<>|\p{Cc}]/gu, "-")}.${format}`;
    return format === "csv"
      ? { name, type: "text/csv", pieces: writeCsv(table, new Pace()) }
      : { name, type: XLSX_TYPE, pieces: writeXlsx(table, new Pace()) };
  }

  private async load(user: User, id: string, sort?: string, direction?: "asc" | "desc"): Promise<Table> {
    const { db, now } = this.platform;
    const signal = AbortSignal.timeout(MOST_SECONDS * 1000);
    const table = await loadDataset({ db, user, now: now(), signal }, id);
    if (!sort) return table;
    const order = [
      { column: findColumn(table.columns, sort, "sort").name, isDescending: direction === "desc" },
    ];
    const key = JSON.stringify([id, order]);
    const known = this.lastSorted?.key === key && this.lastSorted.table.deref();
    const sorted =
      known || (await filterTable(table, { kind: "filter", where: [], order }, new Pace(signal)));
    this.lastSorted = { key, table: new WeakRef(sorted) };
    return sorted;
  }
}
