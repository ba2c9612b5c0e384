// The value of an RRULE (RFC 5545), taken apart and put together.

export const DAY_CODES: string[] = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"];

/** Values by name, such as `{ FREQ: "WEEKLY", BYDAY: "MO,WE" }`. */
export type RuleParts = Partial<Record<string, string>>;

const listOf = (item: string): RegExp => new RegExp(`^(?:${item})(?:,(?:${item}))*$`);
const DAY_CODE = `(?:${DAY_CODES.join("|")})`;
const WEEK_NUMBER = String.raw`[+-]?(?:0?[1-9]|[1-4]\d|5[0-3])`;
const DAY_OF_YEAR = String.raw`[+-]?(?:[1-9]\d?|[12]\d\d|3[0-5]\d|36[0-6])`;

/** The parts of a rule that repeats by whole days, in the order in which they are written. */
const SYNTAX: Record<string, RegExp> = {
  FREQ: /^(?:DAILY|WEEKLY|MONTHLY|YEARLY)$/,
  INTERVAL: /^[1-9]\d{0,2}$/,
  BYMONTH: listOf("0?[1-9]|1[0-2]"),
  BYWEEKNO: listOf(WEEK_NUMBER),
  BYYEARDAY: listOf(DAY_OF_YEAR),
  BYMONTHDAY: listOf(String.raw`[+-]?(?:0?[1-9]|[12]\d|3[01])`),
  BYDAY: listOf(`(?:${WEEK_NUMBER})?${DAY_CODE}`),
  BYSETPOS: listOf(DAY_OF_YEAR),
  WKST: new RegExp(`^${DAY_CODE}$`),
  COUNT: /^[1-9]\d{0,3}$/,
  UNTIL: /^\d{8}$/,
};

/** Null if it is not a list of NAME=VALUE with each name once. */
export function splitRule(rule: string): RuleParts | null {
  const pairs = rule
    .trim()
    .toUpperCase()
    .replace(/^RRULE:|;$/g, "")
    .split(";")
    .map((part) => part.trim().split("="));
  const parts: RuleParts = Object.fromEntries(pairs);
  return pairs.every((pair) => pair.length === 2) && Object.keys(parts).length === pairs.length
    ? parts
    : null;
}

export function joinRule(parts: RuleParts): string {
  return Object.keys(SYNTAX)
    .filter((name) => parts[name] && !(name === "INTERVAL" && parts[name] === "1"))
    .map((name) => `${name}=${parts[name]}`)
    .join(";");
}

/** The first part that a rule by whole days may not have, as NAME=VALUE. */
export function faultyPart(parts: RuleParts): string | null {
  const { FREQ, BYDAY = "" } = parts;
  const isMisplaced: Record<string, boolean> = {
    BYWEEKNO: FREQ !== "YEARLY",
    BYYEARDAY: FREQ !== "YEARLY",
    BYMONTHDAY: FREQ === "WEEKLY",
    BYDAY: /\d/.test(BYDAY) && (FREQ === "DAILY" || FREQ === "WEEKLY" || "BYWEEKNO" in parts),
    BYSETPOS: Object.keys(parts).filter((name) => name.startsWith("BY")).length === 1,
    COUNT: parts.UNTIL !== undefined,
  };
  const faulty = Object.entries({ FREQ: "", ...parts }).find(
    ([name, value]) => value !== undefined && (!SYNTAX[name]?.test(value) || isMisplaced[name]),
  );
  return faulty ? faulty.join("=") : null;
}

/** An UNTIL in ISO 8601 with its dashes and colons. */
export function untilAsIso(until: string): string {
  return until.replace(/^(\d{4})(\d\d)(\d\d)/, "$1-$2-$3").replace(/T(\d\d)(\d\d)(\d\d)/, "T$1:$2:$3");
}

const SHORTEST_MONTH = 28;

/** A calendar skips a month that lacks the day. Work that is due monthly is still due, on the month's last day. */
export function fitToShortMonths(parts: RuleParts, start: string): RuleParts {
  const { FREQ, BYMONTHDAY = start.slice(8, 10), BYDAY, BYSETPOS, BYYEARDAY, BYWEEKNO } = parts;
  const BYMONTH = parts.BYMONTH ?? (FREQ === "YEARLY" && !parts.BYMONTHDAY ? start.slice(5, 7) : undefined);
  const isOneMonth = FREQ === "MONTHLY" || (FREQ === "YEARLY" && /^\d+$/.test(BYMONTH ?? ""));
  const day = Number(BYMONTHDAY);
  if (!(day > SHORTEST_MONTH) || !isOneMonth || BYDAY || BYSETPOS || BYYEARDAY || BYWEEKNO) return parts;
  const days = Array.from({ length: day - SHORTEST_MONTH + 1 }, (_, index) => SHORTEST_MONTH + index);
  return { ...parts, BYMONTH, BYMONTHDAY: days.join(","), BYSETPOS: "-1" };
}
