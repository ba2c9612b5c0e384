// A table in small pieces, so that taking it from the worker or the database stalls nothing.
import type { Pace } from "./pace";
import type { Cell, Column, Table } from "./table";

const VALUES_AT_ONCE = 20_000;

/** The values and codes belong to the column before them. Each piece is plain JSON. */
export type Part =
  | { table: Omit<Table, "columns"> }
  | { column: Omit<Column, "values" | "codes">; codes: string }
  | { values: Cell[] };

export function* toParts({ columns, ...table }: Table): Generator<Part> {
  yield { table };
  for (const { values, codes, ...column } of columns) {
    yield { column, codes: Buffer.from(codes.buffer, codes.byteOffset, codes.byteLength).toString("base64") };
    for (let start = 0; start < values.length; start += VALUES_AT_ONCE)
      yield { values: values.slice(start, start + VALUES_AT_ONCE) };
  }
}

export async function fromParts(parts: Iterable<Part>, pace: Pace): Promise<Table> {
  const columns: Column[] = [];
  let table: Table;
  for (const part of parts) {
    if ("table" in part) table = { ...part.table, columns };
    else if ("values" in part) columns.at(-1)!.values.push(...part.values);
    else {
      const codes = new Uint32Array(table!.rowCount);
      Buffer.from(codes.buffer).write(part.codes, "base64");
      columns.push({ ...part.column, codes, values: [] });
    }
    await pace.breathe();
  }
  return table!;
}
