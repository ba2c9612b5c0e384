// A series as a whole: cutting it in two, moving it, and giving it another rule.
import { DAY_MS, fromWall, recurrence, toWall } from "@/lib/platform/dates/recurrence";
import { invalid } from "@/lib/platform/errors";
import { dropEvents, exceptionsOf, SERIES_PROPERTIES, singleOut, sourceOf } from "./exceptions";
import { all, type Component, eventsOf, first, masterOf, type Property, put, putText, remove } from "./jcal";
import { END_OF_TIME, keysBetween, nearestOccurrence, type Occurrence } from "./occurrences";
import { listedIn, outlineOf, untilWall } from "./outline";
import { repeatsBetween, type Rule, ruleOf, ruleProperty, ruleText } from "./rules";
import { type Clock, putSpan, type Span, spanOf, startOfDay, timeProperty } from "./times";
import { instantAt } from "./zones";

const WEEKDAYS = ["SU", "MO", "TU", "WE", "TH", "FR", "SA"];
const LAST_UNTIL = END_OF_TIME - DAY_MS;

/** UNTIL is a date for an all-day series, and in UTC for one with a zone. */
function putUntil(rule: Rule, wall: number, { allDay, zone }: Clock): void {
  delete rule.count;
  rule.until = allDay
    ? fromWall(wall).slice(0, 10)
    : zone
      ? `${fromWall(instantAt(wall, zone))}Z`
      : fromWall(wall);
}

/** Writes the EXDATEs and RDATEs again on a new clock, with each key mapped or, by undefined, dropped. */
function mapListed(
  calendar: Component,
  from: Span,
  to: Span,
  map: (key: number, name: string) => number | undefined,
): void {
  const master = masterOf(calendar)!;
  const mapped = ["exdate", "rdate"].flatMap((name) =>
    all(master, name)
      .flatMap((property) => listedIn(property, from, calendar))
      .flatMap(({ key, length }): Property[] => {
        const wall = map(key, name);
        if (wall === undefined) return [];
        const [, parameters, type, value] = timeProperty(name, wall, to);
        return [
          length && !to.allDay
            ? [name, parameters, "period", [value, `PT${length / 1000}S`]]
            : [name, parameters, type, value],
        ];
      }),
  );
  remove(master, "exdate", "rdate");
  master[1].push(...mapped);
}

function keepOnly(calendar: Component, isKept: (key: number) => boolean): void {
  dropEvents(
    calendar,
    exceptionsOf(calendar).flatMap(({ event, key }) => (isKept(key) ? [] : [event])),
  );
  const master = masterOf(calendar);
  if (!master) return;
  const span = spanOf(master, calendar);
  mapListed(calendar, span, span, (key) => (isKept(key) ? key : undefined));
}

export function hasEarlier(calendar: Component, key: number): boolean {
  const outline = outlineOf(calendar);
  if (!outline.master) return outline.exceptions!.some((one) => one.key < key);
  return keysBetween(outline, -Infinity, key - 1).length > 0;
}

const TIMING = ["dtstart", "dtend", "duration", "recurrence-id", ...SERIES_PROPERTIES];

/** What an earlier RANGE=THISANDFUTURE exception changed must outlast it, in the part of the series from `key` on. */
function inheritLeader(calendar: Component, key: number): void {
  const outline = outlineOf(calendar);
  const leader = outline.exceptions?.findLast((one) => one.leads && one.key <= key);
  const master = masterOf(calendar);
  if (!master || !leader || leader.key === key) return;
  const [, properties, alarms] = structuredClone(sourceOf(calendar, leader.key));
  const shift = leader.wall - leader.key;
  if (shift !== 0 || leader.length !== outline.master!.length) {
    const isLed = (one: Occurrence) => one.entry === leader && one.key! >= key;
    const heir = nearestOccurrence(outline, key + shift - DAY_MS, "UTC", isLed);
    if (heir) first(singleOut(calendar, heir.key!), "recurrence-id")![1].range = "THISANDFUTURE";
  }
  master[1] = [
    ...properties.filter(([name]) => !TIMING.includes(name)),
    ...master[1].filter(([name]) => TIMING.includes(name)),
  ];
  master[2] = alarms;
}

/** Ends a series just before an occurrence, and returns the rest of it as a series with a new UID. */
export function splitAt(head: Component, key: number, uid: string): Component {
  const tail = structuredClone(head);
  inheritLeader(tail, key);
  keepOnly(head, (other) => other < key);
  keepOnly(tail, (other) => other >= key);
  for (const event of eventsOf(tail)) putText(event, "uid", uid);
  const [earlier, later] = [masterOf(head), masterOf(tail)];
  if (!earlier || !later) return tail;

  const span = spanOf(earlier, head);
  const texts = outlineOf(head).rules ?? [];
  const starts: number[] = [];
  for (const [index, property] of all(later, "rrule").entries()) {
    const rule = ruleOf(property);
    const [text, headRule] = [texts[index]!, ruleOf(all(earlier, "rrule")[index]!)];
    const next = recurrence(text, span.wall).next(new Date(key), true);
    if (next) {
      starts.push(next.epochMilliseconds);
      putUntil(headRule, key - 1000, span);
    } else later[1] = later[1].filter((other) => other !== property);
    if (rule.count) rule.count -= repeatsBetween(text, span.wall, span.wall, key - 1).length;
  }
  // A rule counts from the start, so that must not be a day which an RDATE added.
  putSpan(later, { ...span, wall: starts.length > 0 ? Math.min(...starts) : key });
  return tail;
}

/** Its occurrences all move by the same number of days, which those counted within a month do not. */
function goesByWeek({ freq, byday, bymonthday, bysetpos }: Rule): boolean {
  if (freq !== "MONTHLY" && freq !== "YEARLY") return true;
  return Boolean(byday) && !/\d/.test(String(byday)) && !bymonthday && !bysetpos;
}

/** "Every Monday", dragged to a Tuesday, becomes "every Tuesday". */
function followDay(rule: Rule, days: number, landing: Date): void {
  const turn = (index: number) => (((index + days) % 7) + 7) % 7;
  const byday = [rule.byday ?? []].flat();
  if (goesByWeek(rule)) {
    if (byday.length > 0) rule.byday = byday.map((day) => WEEKDAYS[turn(WEEKDAYS.indexOf(day))]!);
    // Every other week counts from the week's first day, which has to move along.
    if (byday.length > 1 && (rule.interval ?? 1) > 1) rule.wkst = turn((rule.wkst ?? 2) - 1) + 1;
    return;
  }
  if (typeof rule.bymonth === "number" && rule.freq === "YEARLY") rule.bymonth = landing.getUTCMonth() + 1;
  if (byday.length === 0 && !Array.isArray(rule.bymonthday)) {
    // Moved to the 31st, or back from the 1st, a series must not lose its shorter months.
    const wasFirst = new Date(landing.getTime() - days * DAY_MS).getUTCDate() === 1;
    const isMonthEnd = landing.getUTCDate() === 31 || (days === -1 && wasFirst);
    if (isMonthEnd && rule.freq === "MONTHLY") rule.bymonthday = -1;
    else if (rule.bymonthday) rule.bymonthday = landing.getUTCDate();
  }
  if (byday.length !== 1 || rule.bymonthday) return;
  const isLast = new Date(landing.getTime() + 7 * DAY_MS).getUTCMonth() !== landing.getUTCMonth();
  const week = Math.ceil(landing.getUTCDate() / 7);
  const wasLast = byday[0]!.startsWith("-") || Number(rule.bysetpos) < 0;
  delete rule.bysetpos;
  rule.byday = `${week === 5 || (isLast && wasLast) ? -1 : week}${WEEKDAYS[landing.getUTCDay()]}`;
}

/** The wall nearest to a guess that the rule gives, within `reach` of it. */
function snap(rule: string, start: number, guess: number, reach: number): number | undefined {
  return repeatsBetween(rule, start, guess - reach, guess + reach).sort(
    (a, b) => Math.abs(a - guess) - Math.abs(b - guess),
  )[0];
}

const withoutEnd = (text: string) => text.replace(/;(COUNT|UNTIL)=[^;]*/g, "");
const HALF_A_MONTH_MS = 14 * DAY_MS;

/** Carries the exceptions over to a series' new starts. One whose occurrence no longer exists goes. */
function carryExceptions(
  calendar: Component,
  old: Span,
  span: Span,
  map: (key: number, name: string) => number | undefined,
): void {
  for (const { event, key } of exceptionsOf(calendar)) {
    const wall = map(key, "recurrence-id");
    if (wall === undefined) {
      dropEvents(calendar, [event]);
      continue;
    }
    const own = spanOf(event, calendar);
    if (own.wall === key && own.length === old.length) putSpan(event, { ...span, wall });
    const [name, parameters, ...rest] = timeProperty("recurrence-id", wall, span);
    const { range } = first(event, name)![1];
    put(event, [name, range ? { ...parameters, range } : parameters, ...rest]);
  }
  mapListed(calendar, old, span, map);
  putSpan(masterOf(calendar)!, span);
}

/**
 * Moves every occurrence as one was moved: from the day of `from` to `to`, both on the series' clock.
 * Returns how an old key maps to a new one.
 */
export function moveSeries(calendar: Component, from: number, to: Span): (key: number) => number | undefined {
  const master = masterOf(calendar)!;
  const old = spanOf(master, calendar);
  const days = (startOfDay(to.wall) - startOfDay(from)) / DAY_MS;
  const shift = days * DAY_MS + (to.wall - startOfDay(to.wall)) - (old.wall - startOfDay(old.wall));
  const [property, another] = all(master, "rrule");
  let [start, map] = [old.wall + shift, (key: number): number | undefined => key + shift];

  if (property) {
    const rule = ruleOf(property);
    const until = rule.until && untilWall(rule.until, old, calendar);
    const oldText = withoutEnd(ruleText(property, () => 0));
    if (days !== 0) followDay(rule, days, new Date(to.wall));
    if (shift !== 0)
      for (const part of ["byhour", "byminute", "bysecond"])
        if (!Array.isArray(rule[part])) delete rule[part];
    const reach = days === 0 || goesByWeek(rule) ? 0 : HALF_A_MONTH_MS;
    const text = withoutEnd(ruleText(property, () => 0));
    if (reach > 0) {
      // Months differ in length, so the first occurrence is looked for from the day that the rule now names.
      const dated = /BY(MONTH)?DAY/.test(text)
        ? text
        : `${text};BYMONTHDAY=${new Date(to.wall).getUTCDate()}`;
      start =
        snap(
          dated.replace(/;INTERVAL=\d+/, "").replace("YEARLY", "MONTHLY"),
          start - 28 * DAY_MS,
          start,
          reach,
        ) ?? start;
      map = (key) => snap(text, start, key + shift, reach);
    }
    if (until) {
      // It ends where its last occurrence lands, or it would gain or lose one.
      const period = reach && (rule.interval ?? 1) * 366 * DAY_MS;
      const last = repeatsBetween(oldText, old.wall, until - period, until).at(-1) ?? until;
      putUntil(rule, Math.min(map(last) ?? last + shift, LAST_UNTIL), to);
    }
    const lands =
      days === 0 ||
      (!another && snap(text, start, to.wall, 0) !== undefined) ||
      (startOfDay(from) === startOfDay(old.wall) && !/BY/.test(text));
    if (!lands) {
      throw invalid("repeat", {
        en: "This series' rule does not fit the new day, so nothing changed. Say how it should repeat from now on, or move only this occurrence.",
        zh: "此系列的重复规则与新的日期不符，未做任何更改。请说明今后如何重复，或只移动这一次。",
      });
    }
  }
  carryExceptions(calendar, old, { ...to, wall: start }, (key, name) =>
    name === "rdate" ? key + shift : map(key),
  );
  return map;
}

/** Gives an event a rule, and moves its start on to the first day that the rule names. */
export function putRule(calendar: Component, text: string, from: Span): void {
  const master = masterOf(calendar)!;
  const old = spanOf(master, calendar);
  const property = ruleProperty(text);
  const rule = ruleOf(property);
  if (rule.until) putUntil(rule, untilWall(rule.until, from, calendar), from);
  const onClock = ruleText(property, (until) => untilWall(until, from, calendar));
  // "Every other Friday", said on a Saturday, starts with the coming Friday.
  const wall = recurrence(onClock.replace(/;INTERVAL=\d+/, ""), from.wall).next(
    new Date(from.wall),
    true,
  )?.epochMilliseconds;
  if (wall === undefined || wall > LAST_UNTIL) {
    throw invalid("repeat", {
      en: "Repeating like that, the event would never take place. Check its start and the day on which it ends.",
      zh: "按此规则，该日程一次也不会发生。请检查开始时间和结束日期。",
    });
  }
  put(master, property);
  const sameDay = (key: number) =>
    repeatsBetween(onClock, wall, startOfDay(key), startOfDay(key) + DAY_MS - 1)[0];
  carryExceptions(calendar, old, { ...from, wall }, (key, name) =>
    name === "rdate" ? undefined : sameDay(key),
  );
}

const TIMES = ["dtstart", "dtend", "recurrence-id", "exdate", "rdate"];

/** Puts an event whose times float on a clock, at the same wall times. */
export function pinFloating(calendar: Component, { zone, tzid = "UTC" }: Clock): void {
  const span = spanOf(masterOf(calendar) ?? eventsOf(calendar)[0]!, calendar);
  if (span.zone || span.allDay) return;
  for (const [name, parameters, type, value] of eventsOf(calendar).flatMap(([, properties]) => properties)) {
    if (TIMES.includes(name) && type !== "date" && !String(value).includes("Z")) parameters.tzid ??= tzid;
    const until = name === "rrule" && (value as Rule).until;
    if (until && /T[\d:]+$/.test(until)) putUntil(value as Rule, toWall(until), { zone, allDay: false });
  }
}

/** Leaves one occurrence's VEVENT as an event that does not repeat. */
export function stopRepeating(calendar: Component, kept: Component): void {
  dropEvents(
    calendar,
    eventsOf(calendar).filter((event) => event !== kept),
  );
  remove(kept, "recurrence-id", ...SERIES_PROPERTIES);
}
