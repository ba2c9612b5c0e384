// Word does not store "3.2" or "第三条" with a paragraph. It counts as it goes, and people refer to the result.
import { prefixed, readXml } from "./xml";
import type { Zip } from "./zip";

interface Level {
  start?: string;
  numFmt?: string;
  /** Such as "%1.%2". */
  lvlText?: string;
}

interface List {
  levels: Level[];
  counts: number[];
}

const DIGITS = "零一二三四五六七八九";
const ROMAN_ONES = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];

function chinese(count: number): string {
  const tens = Math.floor(count / 10);
  return (tens > 1 ? DIGITS[tens] : "") + (tens > 0 ? "十" : "") + (count % 10 ? DIGITS[count % 10] : "");
}

function spell(count: number, format = ""): string {
  const inCase = (text: string) => (format.startsWith("lower") ? text.toLowerCase() : text);
  if (count < 1) return String(count);
  if (format.endsWith("Letter") && count <= 26) return inCase(String.fromCharCode(64 + count));
  if (format.endsWith("Roman") && count < 40) return inCase("X".repeat(count / 10) + ROMAN_ONES[count % 10]);
  return format.includes("Counting") && count < 100 ? chinese(count) : String(count);
}

/** Gives the next paragraph of a list its label, with a space after it. */
export type Numbering = (listId: string, depth: number) => string;

export async function readNumbering(zip: Zip, part: string | undefined): Promise<Numbering> {
  const [definitions, lists] = [new Map<unknown, List>(), new Map<unknown, List>()];
  /** Lists that share a definition share its count, unless one starts anew. */
  const restarts = new Map<string, number>();
  let [list, level, id, overridden]: [List?, Level?, string?, string?] = [];
  if (part) {
    await readXml(zip, part, {
      open(name, attributes) {
        const value = prefixed(attributes, "val");
        if (name === "abstractNum")
          definitions.set(prefixed(attributes, "abstractNumId"), (list = { levels: [], counts: [] }));
        else if (name === "num") [list, level, id] = [undefined, undefined, prefixed(attributes, "numId")];
        else if (name === "abstractNumId" && definitions.has(value)) lists.set(id, definitions.get(value)!);
        else if (name === "lvlOverride") overridden = prefixed(attributes, "ilvl");
        else if (name === "startOverride") restarts.set(`${id} ${overridden}`, Number(value));
        else if (name === "lvl" && list) level = list.levels[Number(prefixed(attributes, "ilvl"))] = {};
        else if (level && (name === "start" || name === "numFmt" || name === "lvlText")) level[name] = value;
      },
    });
  }

  return (listId, depth) => {
    const { levels, counts } = lists.get(listId) ?? {};
    if (!levels?.[depth] || !counts) return "";
    const startOf = (index: number) => Number(levels[index]?.start ?? 1);
    const key = `${listId} ${depth}`;
    counts[depth] = restarts.get(key) ?? (counts[depth] ?? startOf(depth) - 1) + 1;
    counts.length = depth + 1;
    restarts.delete(key);
    if (levels[depth].numFmt === "bullet") return "- ";
    const label = levels[depth].lvlText?.replace(/%([1-9])/g, (_, place: string) => {
      const index = Number(place) - 1;
      return spell(counts[index] ?? startOf(index), levels[index]?.numFmt);
    });
    return label ? `${label} ` : "";
  };
}
