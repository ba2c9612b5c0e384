import { quote, type Text } from "@/lib/platform/i18n";
import { assertFits } from "../limits";
import { distinctNames, findColumn, foldLabel, matchName } from "../names";
import type { Pace } from "../pace";
import type { JoinStep } from "../recipe";
import { cellAt, type Column, type Note, pickRows, type Table } from "../table";

const MOST_EXAMPLES = 3;
const NO_ROW = 0xffffffff;

/** Each row's key, or null if part of it is empty: empty cells match nothing. */
async function keysOf(columns: Column[], rowCount: number, pace: Pace): Promise<(string | null)[]> {
  const keys: (string | null)[] = [];
  await pace.each(rowCount, (row) => {
    const cells = columns.map((column) => cellAt(column, row));
    keys.push(cells.includes(null) ? null : (cells as string[]).map(foldLabel).join("\n"));
  });
  return keys;
}

function examples(columns: Column[], rows: number[]): string {
  const labels = new Set(
    rows.slice(0, 1000).map((row) => quote(columns.map((column) => cellAt(column, row) ?? "").join(", "))),
  );
  return [...labels].slice(0, MOST_EXAMPLES).join(", ") + (labels.size > MOST_EXAMPLES ? ", …" : "");
}

export async function joinTables(
  left: Table,
  right: Table,
  { on, onlyMatched }: JoinStep,
  pace: Pace,
): Promise<Table> {
  const leftKeys = on.map(([name]) => findColumn(left.columns, name, "on"));
  const rightKeys = on.map(([, name]) => findColumn(right.columns, name, "on"));
  const added = right.columns.filter((column) => !rightKeys.includes(column));
  const [wanted, offered] = [
    await keysOf(leftKeys, left.rowCount, pace),
    await keysOf(rightKeys, right.rowCount, pace),
  ];
  const rowsByKey = new Map<string | null, number[]>();
  await pace.each(right.rowCount, (row) => {
    const key = offered[row]!;
    if (key !== null && !rowsByKey.get(key)?.push(row)) rowsByKey.set(key, [row]);
  });

  const [leftRows, rightRows]: [number[], number[]] = [[], []];
  const [unmatched, repeated]: [number[], number[]] = [[], []];
  const isUsed = new Uint8Array(right.rowCount);
  await pace.each(left.rowCount, (row) => {
    const matches = rowsByKey.get(wanted[row]!);
    if (!matches) unmatched.push(row);
    else if (matches.length > 1) repeated.push(row);
    const partners = matches ?? (onlyMatched ? [] : [NO_ROW]);
    assertFits(leftRows.length + partners.length, left.columns.length + added.length, "on");
    for (const partner of partners) {
      leftRows.push(row);
      rightRows.push(partner);
      if (partner !== NO_ROW) isUsed[partner] = 1;
    }
  });
  const unused = [...isUsed.keys()].filter((row) => !isUsed[row]);

  const [ours, theirs] = [quote(left.title), quote(right.title)];
  const notes: Note[] = [...new Set([...left.notes, ...right.notes])];
  const report = (
    rows: number[],
    keys: Column[],
    isWarning: boolean,
    say: (count: string, some: string) => Text,
  ) => {
    if (rows.length > 0)
      notes.push({
        text: say(rows.length.toLocaleString("en"), examples(keys, rows)),
        ...(isWarning && { isWarning }),
      });
  };
  report(unmatched, leftKeys, true, (count, some) => ({
    en: `Rows of ${ours} with no match in ${theirs}: ${count} (${some}). They were ${onlyMatched ? "left out" : "kept, with empty cells"}.`,
    zh: `${ours} 中有 ${count} 行在 ${theirs} 中没有匹配（${some}），${onlyMatched ? "未计入" : "已保留，对应单元格为空"}。`,
  }));
  report(unused, rightKeys, false, (count, some) => ({
    en: `Rows of ${theirs} that matched nothing and were left out: ${count} (${some}).`,
    zh: `${theirs} 中有 ${count} 行未被匹配（${some}），未计入。`,
  }));
  report(repeated, leftKeys, true, (count, some) => ({
    en: `Keys are repeated in ${theirs} (${some}). Rows of ${ours} that now appear more than once, and count so in sums: ${count}.`,
    zh: `${theirs} 中的键有重复（${some}），${ours} 中有 ${count} 行因此出现多次，求和时会重复计算。`,
  }));

  const columns: Column[] = [];
  for (const [source, rows] of [
    [left.columns, leftRows],
    [added, rightRows],
  ] as const) {
    const picked = Uint32Array.from(rows);
    await pace.each(source.length, (index) => columns.push(pickRows(source[index]!, picked)), 1);
  }
  const origin = right.title.replace(/\.\w+(?= ·|$)/, "");
  const names = distinctNames(
    columns.map(({ name }, index) =>
      index >= left.columns.length && matchName(left.columns, name) ? `${origin} ${name}` : name,
    ),
  );
  return {
    title: `${left.title} + ${right.title}`.slice(0, 200).toWellFormed(),
    rowCount: leftRows.length,
    columns: columns.map((column, index) => ({ ...column, name: names[index]! })),
    notes,
  };
}
