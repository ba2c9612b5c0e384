// Which rows belong together.
import { DAY_MS } from "@/lib/platform/dates/recurrence";
import { quote } from "@/lib/platform/i18n";
import { foldLabel } from "../names";
import type { Pace } from "../pace";
import type { Period } from "../recipe";
import type { Column, Note } from "../table";

function mondayOf(day: string): string {
  const date = new Date(`${day}T00:00Z`);
  return new Date(date.getTime() - ((date.getUTCDay() + 6) % 7) * DAY_MS).toISOString().slice(0, 10);
}

const PERIOD_OF: Record<Period, (date: string) => string> = {
  day: (date) => date.slice(0, 10),
  week: (date) => (date.length < 10 ? date : mondayOf(date.slice(0, 10))),
  month: (date) => date.slice(0, 7),
  quarter: (date) => `${date.slice(0, 4)}-Q${Math.ceil(Number(date.slice(5, 7)) / 3)}`,
  year: (date) => date.slice(0, 4),
};

/** The column with one code for each label or period. Labels that differ only in spelling take the first one's. */
export async function classify(
  column: Column,
  pace: Pace,
  period?: Period,
): Promise<{ column: Column; notes: Note[] }> {
  const values: Column["values"] = [null];
  const codes = new Uint32Array(column.codes.length);
  const classOfKey = new Map<string, number>();
  const classOfCode = new Int32Array(column.values.length).fill(-1);
  let merged: string[] | undefined;
  const place = (cell: string): number => {
    const label = period ? PERIOD_OF[period](cell) : cell;
    const key = column.type === "text" ? foldLabel(label) : label;
    const known = classOfKey.get(key);
    if (known === undefined) classOfKey.set(key, values.push(label) - 1);
    else if (values[known] !== label) merged ??= [values[known]!, label].map(quote);
    return known ?? values.length - 1;
  };
  await pace.each(codes.length, (row) => {
    const code = column.codes[row]!;
    if (classOfCode[code]! < 0)
      classOfCode[code] = column.values[code] === null ? 0 : place(column.values[code]!);
    codes[row] = classOfCode[code]!;
  });
  const name = quote(column.name);
  const text = merged && {
    en: `Column ${name}: spellings such as ${merged.join(" and ")} count as one.`,
    zh: `${name} 列：${merged.join(" 和 ")} 这样的不同写法已视为同一项。`,
  };
  const type = period === "quarter" || period === "year" ? "text" : column.type;
  return { column: { ...column, type, values, codes }, notes: text ? [{ text }] : [] };
}

/** The rows of each group, one after another. Group `g` has those from `starts[g]` to `starts[g + 1]`. */
export interface Partition {
  rows: Uint32Array;
  starts: Uint32Array;
  count: number;
}

/** By the codes of classified columns, in the order in which the groups first appear. */
export async function partition(
  keys: Pick<Column, "values" | "codes">[],
  rowCount: number,
  pace: Pace,
): Promise<Partition> {
  const groupOf = new Uint32Array(rowCount);
  let count = 0;
  for (const { values, codes } of keys) {
    const groups = new Map<number, number>();
    await pace.each(rowCount, (row) => {
      const pair = groupOf[row]! * values.length + codes[row]!;
      if (!groups.has(pair)) groups.set(pair, groups.size);
      groupOf[row] = groups.get(pair)!;
    });
    count = groups.size;
  }
  const starts = new Uint32Array(count + 1);
  for (const group of groupOf) starts[group + 1]!++;
  for (let group = 0; group < count; group++) starts[group + 1]! += starts[group]!;
  const [rows, next] = [new Uint32Array(rowCount), starts.slice()];
  groupOf.forEach((group, row) => (rows[next[group]!++] = row));
  return { rows, starts, count };
}

export function membersOf({ rows, starts }: Partition, group: number): Uint32Array {
  return rows.subarray(starts[group], starts[group + 1]);
}

/** The codes of these rows' cells, without the empty ones. */
export function filledCodes({ values, codes }: Column, rows?: Uint32Array): Uint32Array {
  const found = new Uint32Array(rows?.length ?? codes.length);
  let count = 0;
  for (let index = 0; index < found.length; index++) {
    const code = codes[rows ? rows[index]! : index]!;
    if (values[code] !== null) found[count++] = code;
  }
  return found.subarray(0, count);
}
