import { type AppError, invalid, isAppError } from "../errors";
import { quote } from "../i18n";
import { formatTime, hasTime } from "./format";
import { MAX_CHARACTERS } from "./phrase";
import { findRepeat } from "./repeat-find";
import { DAY_CODES, joinRule, splitRule } from "./repeat-rule";
import { type DateContext, resolveDate } from "./resolve";
import { checkCron, nextTimes, type Timetable } from "./timetable";
import { addDays, dayIn } from "./zone";

/** Without a time of day, things happen when work starts. */
export type TimetableContext = DateContext & { workStart: string };

const CRON = /^(?:[\d*][\d*,/-]* ){2}[\d*?L][\w*?,/-]* [\w*,/-]+ [\w*?,/#-]+$/i;
const NICKNAMES: Record<string, string> = {
  ...{ "@hourly": "0 * * * *", "@daily": "0 0 * * *", "@weekly": "0 0 * * 0" },
  ...{ "@monthly": "0 0 1 * *", "@yearly": "0 0 1 1 *" },
};
const INTERVAL = /^(?:every |每隔?)(\S*?) ?个?(min(?:ute)?s?|h(?:ou)?rs?|分钟?|小时|钟头)(?:一次)?$/i;
const COUNTS: Record<string, number> = {
  ...{
    "": 1,
    two: 2,
    three: 3,
    four: 4,
    five: 5,
    six: 6,
    ten: 10,
    fifteen: 15,
    twenty: 20,
    thirty: 30,
    other: 2,
  },
  ...{ 一: 1, 两: 2, 二: 2, 三: 3, 四: 4, 五: 5, 六: 6, 十: 10, 十五: 15, 二十: 20, 三十: 30 },
};
const STARTING = /,? ?\b(?:starting|beginning|from)(?: on| from)? (.+)$|[,，]?从(.+?)(?:开始|起)[,，]?/i;
const DAY_PARTS: [RegExp, string][] = [
  [/afternoon|下午/i, "14:00"],
  [/evening|晚/i, "18:00"],
  [/night/i, "21:00"],
];

function unreadable(text: string, field?: string): AppError {
  return invalid(field, {
    en: `Could not read ${quote(text)} as a time or a schedule. Try "tomorrow 9am", "every Friday at 16:00", "every 30 minutes", or five cron fields such as "0 16 * * 5".`,
    zh: `无法把 ${quote(text)} 识别为时间或计划。可以这样写：“明天上午9点”、“每周五16:00”、“每30分钟”，或五段 cron 表达式，如“0 16 * * 5”。`,
  });
}

function intervalAsCron(text: string, field?: string): string | undefined {
  const plain = text.replace(/^hourly$/i, "every hour").replace(/half (?:an )?hour|半个?小时/i, "30 min");
  const [, typed, unit] = INTERVAL.exec(plain) ?? [];
  if (!unit) return undefined;
  const count = COUNTS[typed!.toLowerCase()] ?? Number(typed);
  const minutes = /^[m分]/i.test(unit) ? count : count * 60;
  if (Number.isInteger(minutes) && minutes > 0) {
    if (minutes < 60 && 60 % minutes === 0) return `*/${minutes} * * * *`.replace("*/1 ", "* ");
    if (minutes % 60 === 0 && 1440 % minutes === 0) return `0 */${minutes / 60} * * *`.replace("*/1 ", "* ");
  }
  throw invalid(field, {
    en: `${quote(text)} does not divide an hour or a day evenly. Try every 5, 10, 15, 20 or 30 minutes, every 1, 2, 3, 4, 6, 8 or 12 hours, or name the times.`,
    zh: `${quote(text)} 无法均分一小时或一天。可以用每 5、10、15、20、30 分钟，每 1、2、3、4、6、8、12 小时，或直接写出时间。`,
  });
}

/** Null unless it is a time of day and nothing more. */
function readTime(text: string, context: DateContext): string | null {
  // Once, "at 7" is the evening. Every day, it is the morning.
  const typed = text.replace(
    /^(?:at )?(?:7|seven|七)(?:[:：点](\d\d)?| o'clock)?$/i,
    (_, minutes = "00") => `07:${minutes}`,
  );
  const { from, to } = resolveDate(/^\d\d?$/.test(typed) ? `at ${typed}` : typed, context);
  const today = dayIn(context.now, context.timeZone);
  return hasTime(from) && from === to && from.slice(0, 10) <= addDays(today, 1) ? formatTime(from) : null;
}

/** In the middle of a rule, a bare "at 8" would be read as the 8th. */
function withMinutes(text: string): string {
  return text.replace(/\bat \d\d?(?= (?:for|until|every|on|\d)\b)/gi, "$&:00");
}

function byRule(text: string, context: TimetableContext): Timetable | null {
  const [starting = "", english, chinese] = STARTING.exec(text) ?? [];
  const found = findRepeat(withMinutes(text.replace(starting, starting && " ")), context);
  if (!found) return null;
  const first = english ?? chinese;
  const typed = found.rest
    .split(/\band\b|[,，、和&]/)
    .map((part) => part.trim().replace(/^的|[.。]$/g, ""))
    .filter(Boolean);
  const isDayPart = /^(?:in the )?(?:morning|afternoon|evening|at night|[早晚]上|[上下]午)$/i.test(
    typed.join(),
  );
  const usual = DAY_PARTS.find(([words]) => words.test(text))?.[1] ?? context.workStart;
  const times = typed.length === 0 || isDayPart ? [usual] : typed.map((part) => readTime(part, context));
  if (times.includes(null)) return null;

  const today = dayIn(context.now, context.timeZone);
  const start = first ? resolveDate(first, context).from.slice(0, 10) : today;
  const parts = splitRule(found.rule)!;
  // Said outright, so that the card names the day.
  if (parts.FREQ === "WEEKLY") parts.BYDAY ??= DAY_CODES[(new Date(start).getUTCDay() + 6) % 7];
  if (parts.FREQ === "MONTHLY" && !parts.BYDAY) parts.BYMONTHDAY ??= String(Number(start.slice(8)));
  const timetable = {
    zone: context.timeZone,
    rule: joinRule(parts),
    start,
    times: [...new Set(times as string[])].sort(),
  };
  if (first || (!parts.INTERVAL && !parts.COUNT)) return timetable;
  // "Every other Friday" and "five times" count from the first that is still to come.
  const each = { ...timetable, rule: joinRule({ ...parts, INTERVAL: undefined, COUNT: undefined }) };
  const [next] = nextTimes(each, context.now, 1);
  return next ? { ...timetable, start: dayIn(next, context.timeZone) } : timetable;
}

function read(text: string, context: TimetableContext, field?: string): Timetable {
  const zone = context.timeZone;
  const cron =
    NICKNAMES[text.toLowerCase()] ??
    (CRON.test(text) && /[*,]|^\d+ \d+ \d+ \d+ \d$/.test(text) ? text : intervalAsCron(text, field));
  try {
    if (cron) return { zone, cron: checkCron(cron) };
    const repeating = byRule(text, context);
    if (repeating) return repeating;
    const { from } = resolveDate(text, context);
    return { zone, at: hasTime(from) ? from : `${from}T${context.workStart}` };
  } catch (error) {
    // The date reader's and the cron library's advice would name only their own kind.
    if (!cron && !isAppError(error)) throw error;
    throw unreadable(text, field);
  }
}

/** "tomorrow 9am", "every Friday at four", "每个工作日9点半", "every 15 minutes" or cron. It has at least one time still to come. */
export function readTimetable(typed: string, context: TimetableContext, field?: string): Timetable {
  if (typed.length > MAX_CHARACTERS) throw unreadable(typed, field);
  const text = typed.trim().replace(/\s+/g, " ");
  const timetable = read(text, context, field);
  if (nextTimes(timetable, context.now, 1).length > 0) return timetable;
  throw invalid(field, {
    en: `${quote(text)} is in the past, or never comes. Give a time that is still ahead.`,
    zh: `${quote(text)} 已经过去，或永远不会到来。请填写之后的时间。`,
  });
}
