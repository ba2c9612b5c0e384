import { cut } from "@/lib/platform/validate";
import { scale, statsOf } from "./exact";
import type { Pace } from "./pace";
import type { Summary } from "./shapes";
import { classify, filledCodes } from "./steps/classes";
import { type Column, infoOf } from "./table";

const MOST_COUNTED = 50;
const LONGEST_LABEL = 200;

async function countLabels(column: Column, pace: Pace): Promise<Pick<Summary, "distinct" | "counts">> {
  const { values, codes } = (await classify(column, pace)).column;
  const uses = new Uint32Array(values.length);
  for (const code of codes) uses[code]!++;
  const least = uses.slice(1).sort().at(-MOST_COUNTED) ?? 0;
  const [above, level] = [(count: number) => count > least, (count: number) => count === least].map((test) =>
    uses
      .map((count, code) => (test(count) ? code : 0))
      .filter(Boolean)
      .subarray(0, MOST_COUNTED),
  );
  const commonest = [...above!, ...level!].slice(0, MOST_COUNTED).sort((a, b) => uses[b]! - uses[a]!);
  const counts = commonest.map((code) => [cut(values[code]!, LONGEST_LABEL), uses[code]!] as const);
  return { distinct: values.length - 1, counts: Object.fromEntries(counts) };
}

/** Of the whole column, or of some rows of a number column. */
export async function summarise(column: Column, pace: Pace, rows?: Uint32Array): Promise<Summary> {
  const { type, unit, is_label } = infoOf(column);
  const codes = filledCodes(column, rows);
  const basics = {
    type,
    unit,
    is_label,
    count: codes.length,
    empty: (rows ?? column.codes).length - codes.length,
  };
  if (type === "number")
    return { ...basics, ...(await statsOf(await scale(column.values, pace), codes, pace)) };
  if (type === "text") return { ...basics, ...(await countLabels(column, pace)) };
  let [min, max]: (string | null)[] = [null, null];
  await pace.each(codes.length, (index) => {
    const date = column.values[codes[index]!]!;
    if (!min || date < min) min = date;
    if (!max || date > max) max = date;
  });
  return { ...basics, min, max };
}
