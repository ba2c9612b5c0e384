import { invalid } from "@/lib/platform/errors";
import { assertFits } from "../limits";
import { type Grid, GridBuilder, type Raw } from "./grid";

const STRING_OR_LONG_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.]{15,}(?:e[+-]?\d+)?/gi;
const MOST_DEPTH = 3;

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** A float would lose the last digits of a long number, so that is read as text. */
function parse(text: string): unknown {
  const exact = text.replace(STRING_OR_LONG_NUMBER, (token) => (token[0] === '"' ? token : `"${token}"`));
  try {
    return JSON.parse(exact);
  } catch (error) {
    const isOnePerLine = /^\s*\{.*\}\s*\n\s*\{/.test(exact.slice(0, 100_000));
    if (!isOnePerLine) throw error;
    return exact.split("\n").flatMap((line) => (line.trim() ? [JSON.parse(line) as unknown] : []));
  }
}

/** The longest list in it, since many exports wrap theirs: {"data": [...]}. */
function findList(value: unknown, depth = 0): unknown[] {
  if (Array.isArray(value)) return value;
  if (!isObject(value) || depth === MOST_DEPTH) return [];
  return Object.values(value)
    .map((inner) => findList(inner, depth + 1))
    .reduce((longest, list) => (list.length > longest.length && isObject(list[0]) ? list : longest), []);
}

function toRaw(value: unknown): Raw | null {
  if (value === null || typeof value === "number" || typeof value === "string") return value;
  return Array.isArray(value) && !value.some(isObject) ? value.join(", ") : JSON.stringify(value);
}

function fieldsOf(record: object, prefix = "", depth = 1): [string, Raw | null][] {
  return Object.entries(record).flatMap(([key, value]: [string, unknown]) =>
    isObject(value) && !Array.isArray(value) && depth < MOST_DEPTH
      ? fieldsOf(value, `${prefix}${key}.`, depth + 1)
      : [[prefix + key, toRaw(value)]],
  );
}

function listIn(text: string): unknown[] {
  try {
    return findList(parse(text));
  } catch (error) {
    const why = (error as Error).message;
    throw invalid("source", {
      en: `The file is not valid JSON (${why}). Correct it, or export it again.`,
      zh: `文件不是有效的 JSON（${why}）。请修正或重新导出。`,
    });
  }
}

export function jsonGrid(text: string): Grid {
  const list = listIn(text).filter(isObject);
  if (list.length === 0) {
    throw invalid("source", {
      en: 'Expected JSON with a list of records, such as [{"region": "North", "amount": 12}], but this file holds none.',
      zh: '需要包含记录列表的有效 JSON，例如 [{"地区": "华北", "金额": 12}]，但此文件中没有。',
    });
  }
  const builder = new GridBuilder();
  if (list.every(Array.isArray)) {
    list.forEach((cells, index) => builder.add(index + 1, cells.map(toRaw)));
    return builder.finish();
  }
  const places = new Map<string, number>();
  for (const record of list) {
    for (const [name] of fieldsOf(record)) if (!places.has(name)) places.set(name, places.size);
    assertFits(list.length, places.size, "source");
  }
  builder.add(0, [...places.keys()]);
  list.forEach((record, index) => {
    const cells: (Raw | null)[] = [];
    for (const [name, value] of fieldsOf(record)) cells[places.get(name)!] = value;
    builder.add(index + 1, cells);
  });
  return { ...builder.finish(), isRecords: true };
}
