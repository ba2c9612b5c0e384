import { type AppError, invalid } from "../errors";
import { quote } from "../i18n";
import { FULL_DAY } from "./clock";
import { formatTime } from "./format";
import { WEEKDAYS } from "./periods";
import { MAX_CHARACTERS } from "./phrase";
import { findRepeat } from "./repeat-find";
import { DAY_CODES, joinRule, splitRule } from "./repeat-rule";
import { tokenizeRepeat } from "./repeat-words";
import { readMoment, readTimes, type WorkdayContext } from "./times-of-day";
import { checkCron, nextTimes, type Timetable } from "./timetable";
import { dayIn } from "./zone";

const CRON = /^(?:[\d*][\d*,/-]* ){2}[\d*?L][\w*?,/-]* [\w*,/-]+ [\w*?,/#-]+$/i;
const NICKNAMES = new Map([
  ["@hourly", "0 * * * *"],
  ["@daily", "0 0 * * *"],
  ["@weekly", "0 0 * * 0"],
  ["@monthly", "0 0 1 * *"],
  ["@yearly", "0 0 1 1 *"],
]);
const INTERVAL = /^every (?:([\d.]+) )?(minute|hour)(?: 1 times)?$/;
const STARTING =
  /,? ?\b(?:starting|beginning|from)(?: on| from)? (.+?)(?=,? (?:at|until|for|every) |$)|[,，]?从(.+?)(?:开始|起)[,，]?/i;
const WEEKDAY = `(?:${WEEKDAYS.join("|")})`;
/** "Mon-Fri 9am" and 工作日9点 repeat, though they do not say "every". */
const SEVERAL_DAYS = new RegExp(
  `^(?:${WEEKDAY}(?: (?:to|-) ${WEEKDAY}|(?: (?:and )?${WEEKDAY}){2})|workday)\\b`,
);

const wordsOf = (text: string) =>
  tokenizeRepeat(text)
    .flatMap(({ words }) => words ?? "?")
    .filter(Boolean)
    .join(" ");

function unreadable(text: string, field?: string): AppError {
  return invalid(field, {
    en: `Could not read ${quote(text)} as a time or a schedule. Try "tomorrow 9am", "every Friday at 16:00", "every 30 minutes", or five cron fields such as "0 16 * * 5".`,
    zh: `无法把 ${quote(text)} 识别为时间或计划。可以这样写：“明天上午9点”、“每周五16:00”、“每30分钟”，或五段 cron 表达式，如“0 16 * * 5”。`,
  });
}

/** The date reader's and the cron library's advice would name only their own kind. */
function orUnreadable(text: string, field: string | undefined, work: () => string | null): string {
  let found;
  try {
    found = work();
  } catch {
    found = null;
  }
  if (found === null) throw unreadable(text, field);
  return found;
}

function intervalAsCron(text: string, field?: string): string | undefined {
  const plain = text
    .replace(/^hourly$|^每个?整点$/i, "every hour")
    .replace(/half[ -]hour/i, "30 min")
    .replace(/quarter(?: of an |[ -])hour/i, "15 min");
  const [, count = "1", unit] = INTERVAL.exec(wordsOf(plain.replace(/[.。]$/, ""))) ?? [];
  if (!unit) return undefined;
  const minutes = Number(count) * (unit === "hour" ? 60 : 1);
  if (Number.isInteger(minutes) && minutes > 0) {
    if (minutes < 60 && 60 % minutes === 0) return `*/${minutes} * * * *`.replace("*/1 ", "* ");
    if (minutes % 60 === 0 && 1440 % minutes === 0) return `0 */${minutes / 60} * * *`.replace("*/1 ", "* ");
  }
  throw invalid(field, {
    en: `${quote(text)} does not divide an hour or a day evenly. Try every 5, 10, 15, 20 or 30 minutes, every 1, 2, 3, 4, 6, 8 or 12 hours, or name the times.`,
    zh: `${quote(text)} 无法均分一小时或一天。可以用每 5、10、15、20、30 分钟，每 1、2、3、4、6、8、12 小时，或直接写出时间。`,
  });
}

function pastMidnight(text: string, field?: string): AppError {
  return invalid(field, {
    en: `${quote(text)} could mean the start of that day or of the next. Name the day on which it falls, with a time such as 00:00 or 01:30.`,
    zh: `${quote(text)} 可能指当天，也可能指次日凌晨。请写出实际所在的那一天，以及 00:00 或 01:30 这样的时间。`,
  });
}

function asClock(minutes: number): string {
  return new Date(minutes * 60_000).toISOString().slice(11, 16);
}

/** The part of the day that a repetition holds in itself. */
function dayPartOf(repeat: string): string | undefined {
  const named = /\b(morning|afternoon|evening|night)(?:ly)?\b/i.exec(repeat)?.[1]?.toLowerCase();
  return named ?? (repeat.includes("晚") ? "night" : repeat.includes("早") ? "morning" : undefined);
}

function byRule(text: string, context: WorkdayContext, field?: string): Timetable | null {
  const [starting = "", english, chinese] = STARTING.exec(text) ?? [];
  const every = SEVERAL_DAYS.test(wordsOf(text)) && !wordsOf(text).includes("every") ? "every " : "";
  const found = findRepeat(every + text.replace(starting, starting && " "), context);
  if (!found) return null;
  const first = english ?? chinese;
  // "From Monday to Friday" and "from 9 to 5" are no start.
  if (first && / (?:to|-|until) /.test(wordsOf(first))) return null;
  const from = first ? orUnreadable(text, field, () => readMoment(first, context)) : "";
  const dayPart = dayPartOf(found.text);
  const rest = from && !dayPart && !found.rest.trim() ? formatTime(from) : found.rest;
  const minutes = readTimes(rest, dayPart, context);
  if (!minutes) return null;

  const start = from.slice(0, 10) || dayIn(context.now, context.timeZone);
  const parts = splitRule(found.rule)!;
  if (parts.FREQ !== "DAILY" && minutes.some((time) => time >= FULL_DAY)) throw pastMidnight(text, field);
  // Said outright, so that the card names the day.
  if (parts.FREQ === "WEEKLY") parts.BYDAY ??= DAY_CODES[(new Date(start).getUTCDay() + 6) % 7];
  if (parts.FREQ === "MONTHLY" && !parts.BYDAY) parts.BYMONTHDAY ??= String(Number(start.slice(8)));
  const timetable = {
    zone: context.timeZone,
    rule: joinRule(parts),
    start,
    times: [...new Set(minutes.map(asClock))].sort(),
  };
  if (first || (!parts.INTERVAL && !parts.COUNT)) return timetable;
  // "Every other Friday" and "five times" count from the first that is still to come.
  const each = { ...timetable, rule: joinRule({ ...parts, INTERVAL: undefined, COUNT: undefined }) };
  const [next] = nextTimes(each, context.now, 1);
  return next ? { ...timetable, start: dayIn(next, context.timeZone) } : timetable;
}

function read(text: string, context: WorkdayContext, field?: string): Timetable {
  const zone = context.timeZone;
  const cron =
    NICKNAMES.get(text.toLowerCase()) ??
    (CRON.test(text) && /[*,]|^\d+ \d+ \d+ \d+ \d$/.test(text) ? text : intervalAsCron(text, field));
  if (cron) return { zone, cron: orUnreadable(text, field, () => checkCron(cron)) };
  return (
    byRule(text, context, field) ?? { zone, at: orUnreadable(text, field, () => readMoment(text, context)) }
  );
}

/** "tomorrow 9am", "every Friday at four", "每个工作日9点半", "every 15 minutes" or cron. It has at least one time still to come. */
export function readTimetable(typed: string, context: WorkdayContext, field?: string): Timetable {
  if (typed.length > MAX_CHARACTERS) throw unreadable(typed, field);
  const text = typed.trim().replace(/\s+/g, " ");
  const timetable = read(text, context, field);
  if (nextTimes(timetable, context.now, 1).length > 0) return timetable;
  throw invalid(field, {
    en: `${quote(text)} is in the past, or never comes. Give a time that is still ahead.`,
    zh: `${quote(text)} 已经过去，或永远不会到来。请填写之后的时间。`,
  });
}
