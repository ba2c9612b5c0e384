// When a task is due, and when a repeating one is due next.
import { hasTime } from "@/lib/platform/dates/format";
import { fromWall, recurrence, toWall } from "@/lib/platform/dates/recurrence";
import { findRepeat } from "@/lib/platform/dates/repeat";
import {
  fitToShortMonths,
  joinRule,
  type RuleParts,
  splitRule,
  untilAsIso,
} from "@/lib/platform/dates/repeat-rule";
import { type DateContext, resolveDate } from "@/lib/platform/dates/resolve";
import { dayIn, toInstant, withOffset } from "@/lib/platform/dates/zone";
import { invalid } from "@/lib/platform/errors";
import type { ToolContext } from "@/lib/tools/define";

export interface Due {
  day: string;
  /** A UTC instant, if it is due at a time. */
  at: string | null;
}

export interface Repeat {
  /** The value of an RRULE. Its COUNT is what remains, this task included. */
  rule: string;
  /** The local day or minute that it counts from. So the 31st outlasts February, and 02:30 the night that has none. */
  start: string;
  zone: string;
}

export interface Schedule {
  due: Due;
  repeat: Repeat;
}

export function dateContext({ user, now }: Pick<ToolContext, "user" | "now">): DateContext {
  return { ...user, now };
}

export function dueAt(local: string, zone: string): Due {
  return { day: local.slice(0, 10), at: hasTime(local) ? toInstant(local, zone).toISOString() : null };
}

/** A period, such as "next week", is due on its last day. */
export function toDue(text: string, context: DateContext): Due {
  return dueAt(resolveDate(text, context, "due_date").to, context.timeZone);
}

const STARTING = /\b(?:starting|beginning|starts)(?: on| from)?(?= )/i;

/** The rule in a sentence. `rest` has spaces in its place, and in that of a word that only leads to its first date. */
export function takeRepeat(sentence: string, context: DateContext): { rule: string; rest: string } | null {
  const found = findRepeat(sentence, context);
  return found && { rule: found.rule, rest: found.rest.replace(STARTING, (word) => " ".repeat(word.length)) };
}

/** A day, or a time with the zone's offset. */
export function dueIn({ day, at }: Due, zone: string): string {
  return at ? withOffset(new Date(at), zone) : day;
}

/** The first local day or minute of a series that is not before `wall`. */
function firstFrom(parts: RuleParts, start: string, wall: number): string | null {
  const endless = joinRule({ ...fitToShortMonths(parts, start), COUNT: undefined, UNTIL: undefined });
  try {
    const found = recurrence(endless, toWall(start)).next(new Date(wall), true);
    const local = found && fromWall(found.epochMilliseconds).slice(0, start.length);
    const last = untilAsIso(parts.UNTIL ?? "99991231");
    return local && /^\d/.test(local) && local.slice(0, 10) <= last ? local : null;
  } catch {
    // The search gave up: a rule's interval may keep missing the only months that it allows.
    return null;
  }
}

/** The rule, counted from this due date. */
export function repeatFrom(rule: string, due: Due, zone: string): Repeat {
  return { rule, zone, start: dueIn(due, zone).slice(0, 16) };
}

/** A series whose first task is due at the rule's first date from `from`, or from today. */
export function startSeries(rule: string, from: Due | null, { now, timeZone }: DateContext): Schedule {
  const repeat = repeatFrom(rule, from ?? { day: dayIn(now, timeZone), at: null }, timeZone);
  // "Every other Friday" starts on the coming Friday, whichever week that is in.
  const first = firstFrom({ ...splitRule(rule), INTERVAL: undefined }, repeat.start, toWall(repeat.start));
  if (first) return { due: dueAt(first, timeZone), repeat: { ...repeat, start: first } };
  throw invalid("repeat", {
    en: `This repetition has no date on or after ${repeat.start.slice(0, 10)}. Give it a later end, or none.`,
    zh: `此重复规则在 ${repeat.start.slice(0, 10)} 及之后没有任何日期。请把结束时间改晚一些，或不设结束时间。`,
  });
}

/** What follows a completed task, or null at the end of its series. Dates that have passed are left out. */
export function nextInSeries({ due, repeat }: Schedule, now: Date): Schedule | null {
  const parts = splitRule(repeat.rule)!;
  const left = Number(parts.COUNT ?? Infinity) - 1;
  if (left < 1) return null;
  const rule = joinRule({ ...parts, COUNT: parts.COUNT && String(left) });
  const present = due.at ? withOffset(now, repeat.zone) : dayIn(now, repeat.zone);
  const next = firstFrom(
    parts,
    repeat.start,
    Math.max(toWall(dueIn(due, repeat.zone)) + 1000, toWall(present)),
  );
  return next ? { due: dueAt(next, repeat.zone), repeat: { ...repeat, rule } } : null;
}
