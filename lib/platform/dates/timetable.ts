// When something is to happen: once, by a rule, or by cron. read-timetable.ts makes one from words.
import { Cron } from "croner";
import cronstrue from "cronstrue";
import "cronstrue/locales/zh_CN.js";
import type { Locale } from "../i18n";
import { formatWhen } from "./format";
import { fromWall, recurrence, toWall } from "./recurrence";
import { fitToShortMonths, joinRule, splitRule } from "./repeat-rule";
import { describeRepeat } from "./repeat-text";
import { DAY_MS, offsetAt, toInstant } from "./zone";

/** It keeps the zone that it was made in, as a repeating event does. */
export type Timetable = { zone: string } & (
  | { /** A local YYYY-MM-DDTHH:mm. */ at: string }
  | { cron: string }
  | {
      /** The value of an RRULE, its first day, and each day's HH:mm in order. */ rule: string;
      start: string;
      times: string[];
    }
);

/** The first wall-clock time after this one, or null if there is none. */
type NextWall = (after: number) => number | null;

function byRule({ rule, start, times }: { rule: string; start: string; times: string[] }): NextWall {
  const { UNTIL, ...parts } = fitToShortMonths(splitRule(rule)!, start);
  const days = recurrence(joinRule({ ...parts, UNTIL: UNTIL && `${UNTIL}T235959Z` }), toWall(start));
  const dayFrom = (wall: number) => days.next(new Date(wall), true)?.epochMilliseconds;
  return (after) => {
    for (let day = dayFrom(after - (after % DAY_MS)); day !== undefined; day = dayFrom(day + DAY_MS)) {
      const date = fromWall(day).slice(0, 10);
      const wall = times.map((time) => toWall(`${date}T${time}`)).find((wall) => wall > after);
      if (wall) return wall;
    }
    return null;
  };
}

function onTheWall(cron: string): Cron {
  return new Cron(cron, { utcOffset: 0, mode: "5-part" });
}

/** Throws unless it can be both followed and described. */
export function checkCron(cron: string): string {
  onTheWall(cron);
  cronstrue.toString(cron);
  return cron;
}

function wallsOf(timetable: Timetable): NextWall {
  if ("rule" in timetable) return byRule(timetable);
  if ("at" in timetable) return (after) => (toWall(timetable.at) > after ? toWall(timetable.at) : null);
  const cron = onTheWall(timetable.cron);
  return (after) => cron.nextRun(new Date(after))?.getTime() ?? null;
}

function offsetsNear(instant: number, zone: string): number[] {
  return [instant - DAY_MS, instant + DAY_MS].map((near) => offsetAt(near, zone));
}

/**
 * A time that the clocks skip comes an hour later, and one that they repeat comes the first time.
 * What runs in every hour runs in the repeated hour too.
 */
function instantsOf(wall: number, timetable: Timetable): number[] {
  const { zone } = timetable;
  const isEveryHour = "cron" in timetable && /^\S+ \*(\/1)? /.test(timetable.cron);
  const first = toInstant(fromWall(wall), zone).getTime();
  const second = wall - offsetAt(first + DAY_MS, zone);
  return isEveryHour && second + offsetAt(second, zone) === wall ? [first, second] : [first];
}

function nextTime(timetable: Timetable, nextWall: NextWall, after: number): number | null {
  const { zone } = timetable;
  let best = Infinity;
  // Around a change of the clocks a later wall time can be an earlier instant, so every one that could be is tried.
  const isPastBest = (wall: number) => best < Infinity && wall - Math.max(...offsetsNear(best, zone)) >= best;
  let wall = nextWall(after + Math.min(...offsetsNear(after, zone)));
  for (; wall !== null && !isPastBest(wall); wall = nextWall(wall))
    best = Math.min(best, ...instantsOf(wall, timetable).filter((instant) => instant > after));
  return best < Infinity ? best : null;
}

/** The next times after an instant. Fewer than `count` if the timetable ends. */
export function nextTimes(timetable: Timetable, after: Date, count: number): Date[] {
  const nextWall = wallsOf(timetable);
  const times: Date[] = [];
  while (times.length < count) {
    const next = nextTime(timetable, nextWall, (times.at(-1) ?? after).getTime());
    if (next === null) break;
    times.push(new Date(next));
  }
  return times;
}

/** "Every Friday at 16:00". */
export function describeTimetable(timetable: Timetable, locale: Locale): string {
  if ("at" in timetable) return formatWhen(timetable.at, locale);
  if ("cron" in timetable)
    return cronstrue.toString(timetable.cron, {
      locale: { en: "en", zh: "zh_CN" }[locale],
      use24HourTimeFormat: true,
    });
  const { rule, times } = timetable;
  const days = describeRepeat(joinRule({ ...splitRule(rule), UNTIL: undefined, COUNT: undefined }), locale);
  const at = { en: ` at ${times.join(", ")}`, zh: ` ${times.join("、")}` }[locale];
  return describeRepeat(rule, locale).replace(days, days + at);
}
