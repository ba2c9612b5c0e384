// Decides what each column holds, and says so wherever another reading is possible.
import { quote, type Text } from "@/lib/platform/i18n";
import { measureRank, namesThings, wordsOf } from "../names";
import type { ReadAs } from "../shapes";
import { type Cell, cellAt, type Coded, type Column, type Note } from "../table";
import { type DateOrder, readMoment, readNumberAsDate } from "./dates";
import { examplesOf } from "./examples";
import type { Raw } from "./grid";
import { type DecimalMark, meansEmpty, readFigure, usualUnit } from "./numbers";

export interface RawColumn extends Coded<Raw> {
  name: string;
  readAs?: ReadAs;
  isPercent?: boolean;
}

/** How to read what the cells themselves leave open. */
export interface Habits {
  mark: DecimalMark;
  order: DateOrder;
  timeZone: string;
  /** The file's own number for a row. */
  lineOf(row: number): number;
}

type Way = DecimalMark | DateOrder;
type Ways = Partial<Record<Way, string | null>> & { unit?: string };

const OTHER: Record<Way, Way> = {
  point: "comma",
  comma: "point",
  day_first: "month_first",
  month_first: "day_first",
};
const OPTION: Record<Way, ReadAs> = {
  point: "decimal_point",
  comma: "decimal_comma",
  day_first: "day_first",
  month_first: "month_first",
};
const DATE_HEADING =
  /\b(?:date|datum|timestamp|deadline)\b|日期|\b(?:at|on)$|^(?:day|due|month|created|updated|start|end|时间|月份)$/;
const SAMPLE_VALUES = 300;

const asText = (cell: Raw | null): Cell =>
  typeof cell === "number" ? (readFigure(cell)?.point ?? String(cell)) : cell;

/** One column's values, read as numbers or as dates. */
class Attempt {
  /** By the first way, and by the other where that differs. */
  private readonly first: Cell[] = [];
  private readonly second = new Map<number, string>();
  readonly units = new Map<string, string>();
  readonly unitOf: string[] = [];
  /** How many values can only be read one way. */
  readonly shows = new Map<Way, number>();
  read = 0;
  strays = 0;

  constructor(
    readonly type: "number" | "date",
    private readonly way: Way,
    { values }: RawColumn,
    uses: Uint32Array,
    parse: (cell: Raw) => Ways | null,
  ) {
    const otherWay = OTHER[way];
    for (let code = 0; code < values.length; code++) {
      const cell = values[code] ?? null;
      const ways = cell !== null && uses[code] ? parse(cell) : null;
      const one = ways?.[way] ?? null;
      const other = ways?.[otherWay] ?? null;
      this.first.push(one ?? other);
      if (ways) this.read += uses[code]!;
      else if (cell !== null && !meansEmpty(cell)) this.strays += uses[code]!;
      if (one !== null && other !== null && one !== other) this.second.set(code, other);
      if ((one === null) !== (other === null)) this.show(one === null ? otherWay : way);
      if (ways?.unit) this.units.set((this.unitOf[code] = usualUnit(ways.unit)), ways.unit);
      // Prose, most likely.
      if (
        code > SAMPLE_VALUES &&
        this.read === 0 &&
        this.strays > SAMPLE_VALUES &&
        values.length > 10 * SAMPLE_VALUES
      )
        break;
    }
  }

  /** The code of a value that can be read both ways. */
  get doubtful(): number | undefined {
    return this.second.keys().next().value;
  }

  valueAt(code: number, way: Way): Cell {
    return (way === this.way ? undefined : this.second.get(code)) ?? this.first[code] ?? null;
  }

  private show(way: Way): void {
    this.shows.set(way, (this.shows.get(way) ?? 0) + 1);
  }
}

/** Zeros in front would be lost, and a spreadsheet would round the last digits of a long one. */
function holdsCodes({ name, values }: RawColumn, uses: Uint32Array): boolean {
  if (measureRank(name) > 0) return false;
  const long = namesThings(name) ? /^\d{11,}$|^\+\d/ : /^\d{16,}$/;
  return values.some(
    (cell, code) => uses[code]! > 0 && typeof cell === "string" && (/^0\d+$/.test(cell) || long.test(cell)),
  );
}

class Typing {
  readonly attempt: Attempt | null;
  private readonly uses: Uint32Array;
  private readonly notes: Note[] = [];

  constructor(
    private readonly column: RawColumn,
    private readonly habits: Habits,
  ) {
    this.uses = new Uint32Array(column.values.length);
    for (const code of column.codes) this.uses[code]!++;
    this.attempt = column.readAs === "text" ? null : this.choose();
  }

  /** `elsewhere` holds the ways that the file's cells show. */
  finish(elsewhere: Set<Way>): { columns: Column[]; notes: Note[] } {
    const { attempt, notes } = this;
    const { name, codes, values, isPercent } = this.column;
    if (!attempt) {
      const texts = values.map((cell, code) => (this.uses[code] ? asText(cell) : null));
      return { columns: [{ name, type: "text", codes, values: texts }], notes };
    }
    const way = this.settle(attempt, elsewhere);
    this.noteLeftOut(attempt, way);
    const [unit = isPercent && attempt.type === "number" ? "%" : undefined, ...otherUnits] =
      attempt.units.values();
    const columns: Column[] = [
      { name, type: attempt.type, codes, values: values.map((_, code) => attempt.valueAt(code, way)) },
    ];
    if (otherUnits.length > 0) {
      columns.push({
        name: `${name} unit`,
        type: "text",
        codes: codes.slice(),
        values: values.map((_, code) => attempt.unitOf[code] ?? null),
      });
    } else if (unit) columns[0]!.unit = unit;
    return { columns, notes };
  }

  private note(text: Text, more: Pick<Note, "instead" | "isWarning"> = {}): void {
    const { name } = this.column;
    this.notes.push({
      text: { en: `Column ${quote(name)}: ${text.en}`, zh: `${quote(name)} 列：${text.zh}` },
      column: name,
      ...more,
    });
  }

  private examples(test: (cell: Raw, code: number) => boolean): Text | null {
    const { values, codes } = this.column;
    const passes = values.map((cell, code) => cell !== null && this.uses[code]! > 0 && test(cell, code));
    if (!passes.includes(true)) return null;
    const rows = [...codes.keys()].filter((row) => passes[codes[row]!]);
    return examplesOf(rows, (row) => [this.habits.lineOf(row), cellAt(this.column, row)!]);
  }

  private choose(): Attempt | null {
    const { column, uses, habits } = this;
    const { name, readAs } = column;
    const isDated = ["date", "day_first", "month_first"].includes(readAs ?? "");
    const takesSerials = isDated || (!readAs && DATE_HEADING.test(wordsOf(name)) && measureRank(name) === 0);
    const asDates = () =>
      new Attempt(
        "date",
        "day_first",
        column,
        uses,
        (cell) => (takesSerials && readNumberAsDate(cell)) || readMoment(cell, habits.timeZone),
      );
    if (isDated) return asDates();
    const numbers = new Attempt("number", "point", column, uses, readFigure);
    if (readAs) return this.checkUnits(numbers);

    const dates = takesSerials || numbers.strays >= numbers.read ? asDates() : null;
    if (dates && dates.read > dates.strays) {
      const serials = takesSerials && this.examples((cell) => readNumberAsDate(cell) !== null);
      if (serials)
        this.note(
          { en: `numbers were read as dates (${serials.en}).`, zh: `数字已按日期读取（${serials.zh}）。` },
          { instead: "number" },
        );
      return dates;
    }
    if (numbers.read === 0 || holdsCodes(column, uses) || (namesThings(name) && numbers.strays > 0))
      return null;
    if (numbers.read > numbers.strays || (measureRank(name) > 0 && numbers.read === numbers.strays))
      return this.checkUnits(numbers);
    if (measureRank(name) > 0 || numbers.read * 3 > numbers.strays) {
      const words = this.examples((cell) => !readFigure(cell) && !meansEmpty(cell))!;
      const text = {
        en: `it was read as text and is not added up, since most cells are not numbers (${words.en}).`,
        zh: `多数单元格不是数字（${words.zh}），已按文本读取，不参与求和。`,
      };
      this.note(text, { instead: "number", isWarning: true });
    }
    return null;
  }

  private checkUnits(numbers: Attempt): Attempt | null {
    const units = [...numbers.units.values()].slice(0, 5).join(", ");
    if (numbers.units.size > 1 && !this.column.readAs) {
      const text = {
        en: `it mixes ${units}, which cannot be added up, so it was read as text. Read as numbers, it gets a column of units to group by.`,
        zh: `混用了 ${units}，无法直接相加，已按文本读取。若按数字读取，会增加一列单位，可据此分组。`,
      };
      this.note(text, { instead: "number", isWarning: true });
      return null;
    }
    if (numbers.units.size > 1) {
      const by = quote(`${this.column.name} unit`);
      this.note(
        {
          en: `it mixes ${units}, so a sum means something only when grouped by ${by}.`,
          zh: `混用了 ${units}，只有按 ${by} 分组后的合计才有意义。`,
        },
        { isWarning: true },
      );
    }
    // An m may stand for millions.
    const bare =
      ["%", "m"].includes(units) &&
      this.examples(
        (_, code) => !numbers.unitOf[code] && Math.abs(Number(numbers.valueAt(code, "point"))) > 1,
      );
    if (bare)
      this.note(
        {
          en: `some cells lack the ${units} of the others, and were read as plain numbers (${bare.en}).`,
          zh: `部分单元格没有 ${units}，已按普通数字读取（${bare.zh}）。`,
        },
        { isWarning: true },
      );
    return numbers;
  }

  /** The user's choice, or else what the column's other cells show, the other columns, or the habit. */
  private settle(attempt: Attempt, elsewhere: Set<Way>): Way {
    const habit = attempt.type === "number" ? this.habits.mark : this.habits.order;
    const ways = [habit, OTHER[habit]];
    const chosen = ways.find((way) => OPTION[way] === this.column.readAs);
    const own = [...attempt.shows].sort((a, b) => b[1] - a[1]).map(([way]) => way);
    const others = ways.filter((way) => elsewhere.has(way));
    const way = chosen ?? own[0] ?? others[0] ?? habit;
    const { doubtful } = attempt;
    if (chosen || doubtful === undefined || own.length === 1) return way;
    const [cell, read, other] = [
      quote(String(this.column.values[doubtful])),
      attempt.valueAt(doubtful, way),
      attempt.valueAt(doubtful, OTHER[way]),
    ];
    const text = {
      en: `${cell} was read as ${read}, but could mean ${other}.`,
      zh: `${cell} 已读作 ${read}，但也可能是 ${other}。`,
    };
    const isBorneOut = own.length === 0 && others.length === 1;
    this.note(text, { instead: OPTION[OTHER[way]], ...(!isBorneOut && { isWarning: true }) });
    return way;
  }

  private noteLeftOut(attempt: Attempt, way: Way): void {
    const isUnread = (code: number) => attempt.valueAt(code, way) === null;
    const strays = this.examples((cell, code) => isUnread(code) && !meansEmpty(cell));
    const blanks = this.examples((cell, code) => isUnread(code) && meansEmpty(cell));
    const what = attempt.type === "number" ? { en: "numbers", zh: "数字" } : { en: "dates", zh: "日期" };
    if (strays) {
      const text = {
        en: `cells that are not ${what.en} were left out (${strays.en}).`,
        zh: `不是${what.zh}的单元格未计入（${strays.zh}）。`,
      };
      this.note(text, { instead: "text", isWarning: true });
    }
    if (blanks)
      this.note({
        en: `cells with no value count as empty (${blanks.en}).`,
        zh: `没有数值的单元格按空值处理（${blanks.zh}）。`,
      });
  }
}

export function typeColumns(raw: RawColumn[], habits: Habits): { columns: Column[]; notes: Note[] } {
  const typings = raw.map((column) => new Typing(column, habits));
  const shown = new Set(typings.flatMap(({ attempt }) => [...(attempt?.shows.keys() ?? [])]));
  const typed = typings.map((typing) => typing.finish(shown));
  return { columns: typed.flatMap(({ columns }) => columns), notes: typed.flatMap(({ notes }) => notes) };
}
