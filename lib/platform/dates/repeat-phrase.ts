// From the tokenizer's words, such as "every 2 week on mon and wed until jun 30", to the parts of a rule.
import { Temporal } from "temporal-polyfill";
import { hasTime } from "./format";
import { MONTHS, shift, type Unit, WEEKDAYS } from "./periods";
import { createPhraseReader } from "./phrase";
import { DAY_CODES, type RuleParts } from "./repeat-rule";
import type { DateContext } from "./resolve";
import { compileRules, cuts, firstOf } from "./rules";
import { dayIn } from "./zone";

const WEEKDAY = `(?:${WEEKDAYS.join("|")})`;
const DAY_SET = `(?:${WEEKDAY}(?: (?:to|-) ${WEEKDAY})?|weekday|workday|weekend)`;
const MONTH = `(?:${MONTHS.join("|")})`;
const POSITION = "(?:#-?[1-5]|last)";
const MONTH_DAY = String.raw`(?:(?:day )?#?-?\d\d?(?: day)?|last(?: day)?|end|start)`;
const UNIT = "(day|week|month|quarter|year)";
const several = (item: string): string => `(${item}(?: ${item})*)`;

const FREQUENCIES: Record<string, string> = {
  day: "DAILY",
  week: "WEEKLY",
  month: "MONTHLY",
  quarter: "MONTHLY",
  year: "YEARLY",
};

const inOrder = (numbers: number[]): number[] =>
  [...new Set(numbers)].sort((a, b) => +(a < 0) - +(b < 0) || a - b);
const positions = (words: string): number[] =>
  inOrder(
    (words.match(/-?\d+|last|end|start/g) ?? []).map((word) =>
      word === "start" ? 1 : isNaN(+word) ? -1 : +word,
    ),
  );

function dayCodes(words: string, { workDays = "12345" }: DateContext): string {
  const named: Record<string, string> = { weekday: "12345", weekend: "67", workday: workDays };
  const numbers = [...words.matchAll(/(\w+)(?: (?:to|-) (\w+))?/g)].flatMap(([, from = "", to = from]) => {
    if (named[from]) return [...named[from]].map((number) => +number - 1);
    const first = WEEKDAYS.indexOf(from);
    return Array.from(
      { length: ((WEEKDAYS.indexOf(to) - first + 7) % 7) + 1 },
      (_, step) => (first + step) % 7,
    );
  });
  return inOrder(numbers)
    .map((number) => DAY_CODES[number])
    .join(",");
}

const readInWeek = compileRules<DateContext, RuleParts>([
  [several(DAY_SET), (context, days) => ({ BYDAY: dayCodes(days, context) })],
]);

const readInMonth = compileRules<DateContext, RuleParts>([
  [several(MONTH_DAY), (_, days) => ({ BYMONTHDAY: positions(days).join(",") })],
  [
    `${several(POSITION)} (weekday|workday)`,
    (context, which, days) => ({ BYDAY: dayCodes(days, context), BYSETPOS: positions(which).join(",") }),
  ],
  [
    several(`(?:${POSITION} )+${WEEKDAY}`),
    (context, all) => ({
      BYDAY: [...all.matchAll(new RegExp(`(.+?) (${WEEKDAY})`, "g"))]
        .flatMap(([, which = "", day = ""]) => positions(which).map((n) => n + dayCodes(day, context)))
        .join(","),
    }),
  ],
]);

const readInYear = compileRules<DateContext, RuleParts>([
  [
    `(?:(.+?) )??${several(MONTH)}(?: (.+))?`,
    (context, before, months, after) => {
      const days = before && after ? null : before || after ? readInMonth(before || after, context) : {};
      const numbers = inOrder(months.split(" ").map((month) => MONTHS.indexOf(month) + 1));
      return days && { BYMONTH: numbers.join(","), ...days };
    },
  ],
]);

/** A quarter's first and last days belong to the calendar's quarters; "quarterly on the 15th" counts from the start. */
function inQuarter(days: RuleParts, interval: number): RuleParts {
  const which = days.BYSETPOS ?? days.BYDAY ?? days.BYMONTHDAY ?? "";
  const isAtEdge = interval === 1 && /^(?:-?1|-?\d[A-Z]+)$/.test(which);
  return isAtEdge
    ? { ...days, INTERVAL: "1", BYMONTH: which.startsWith("-") ? "3,6,9,12" : "1,4,7,10" }
    : { ...days, INTERVAL: `${interval * 3}` };
}

function every(count: string, unit: string, days: string, context: DateContext): RuleParts | null {
  const read = { week: readInWeek, month: readInMonth, quarter: readInMonth, year: readInYear }[unit];
  const chosen = days ? read?.(days, context) : {};
  if (!chosen) return null;
  const parts = { FREQ: FREQUENCIES[unit], INTERVAL: count || "1" };
  return { ...parts, ...(unit === "quarter" ? inQuarter(chosen, +parts.INTERVAL) : chosen) };
}

const readPattern = compileRules<DateContext, RuleParts>([
  // The unit comes twice in 每月月底.
  [
    String.raw`every (?:#?(\d+) )?${UNIT}(?: \2)?(?: (.+))?`,
    (context, count, unit, days) => every(count, unit, days.replace(/\bevery /g, ""), context),
  ],
  [
    String.raw`(?:every )?(.+) every (?:(\d+) )?${UNIT}`,
    (context, days, count, unit) => every(count, unit, days.replace(/\bevery /g, ""), context),
  ],
  ["every (.+) (month|quarter|year)", (context, days, unit) => every("", unit, days, context)],
  [`every (\\d+) (${WEEKDAY}.*|weekend)`, (context, count, days) => every(count, "week", days, context)],
  [
    "every (.+)",
    (context, days) =>
      firstOf(["week", "month", "year"], (unit) => every("", unit, days.replace(/\bevery /g, ""), context)),
  ],
]);

/** "Until December 31", said in January, is not the one that has just passed. */
function lastDay(phrase: string, context: DateContext): string | null {
  const read = createPhraseReader(context);
  const ends = ["", " this year", " next year"].flatMap((year) => read(phrase + year)?.to ?? []);
  const day = ends.find((end) => end >= dayIn(context.now, context.timeZone)) ?? ends[0];
  return day && !hasTime(day) ? day : null;
}

/** A count where one is exact, since a count holds whenever the series starts. Otherwise it runs from today. */
function lasting(parts: RuleParts, count: number, unit: string, context: DateContext): RuleParts {
  const periods =
    unit === "week" && parts.FREQ === "DAILY" ? count * 7 : FREQUENCIES[unit] === parts.FREQ && count;
  const cycles = periods && unit !== "quarter" && !parts.BYMONTH ? periods / Number(parts.INTERVAL) : NaN;
  const inEach = (parts.BYSETPOS ?? parts.BYMONTHDAY ?? parts.BYDAY ?? "").split(",").length;
  if (Number.isInteger(cycles)) return { COUNT: `${cycles * inEach}` };
  const today = Temporal.PlainDate.from(dayIn(context.now, context.timeZone));
  return untilDay(
    shift(today, count, unit as Unit)
      .subtract({ days: 1 })
      .toString(),
  );
}

const untilDay = (day: string): RuleParts => ({ UNTIL: day.replaceAll("-", "") });

const readEnding = compileRules<{ parts: RuleParts; context: DateContext }, RuleParts>([
  [String.raw`(?:for |repeat )?(\d+) times`, (_, count) => ({ COUNT: count })],
  [
    String.raw`for (?:next )?([1-9]\d{0,2}) ${UNIT}`,
    ({ parts, context }, count, unit) => lasting(parts, +count, unit, context),
  ],
  [
    "(until|to) (.+)",
    ({ parts, context }, word, phrase) => {
      // "Monday to Friday morning" is five days a week, and no end.
      if (word === "to" && parts.BYDAY && WEEKDAYS.includes(phrase.split(" ")[0]!)) return null;
      const day = lastDay(phrase, context);
      return day ? untilDay(day) : null;
    },
  ],
]);

function readWithoutEnding(phrase: string, context: DateContext): RuleParts | null {
  // The 8 of "at 8" and of "daily 8" is an hour, and not the 8th.
  if (/\bat \d|^every day \d+$/.test(phrase)) return null;
  const words = phrase
    .replace(/\bfinal\b/g, "last")
    .replace(/\b(?:on|of|in|at|and|repeat)\b/g, "")
    .split(" ");
  return readPattern(words.filter(Boolean).join(" "), context);
}

/** The parts are as stated, and may still be out of range. */
export function readRepeatPhrase(phrase: string, context: DateContext): RuleParts | null {
  return (
    readWithoutEnding(phrase, context) ??
    firstOf(cuts(phrase, [""]), ([pattern, ending]) => {
      const parts = readWithoutEnding(pattern, context);
      const end = parts && readEnding(ending, { parts, context });
      return end && { ...parts, ...end };
    })
  );
}
