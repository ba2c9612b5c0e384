// An occurrence as tools return it.
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { User } from "@/lib/platform/auth/user";
import { formatTime, formatWhen } from "@/lib/platform/dates/format";
import { DAY_MS, fromWall, toWall } from "@/lib/platform/dates/recurrence";
import { describeRepeat } from "@/lib/platform/dates/repeat";
import { withOffset } from "@/lib/platform/dates/zone";
import type { Event as EventRow } from "@/lib/platform/db/generated/client";
import type { Locale } from "@/lib/platform/i18n";
import { pageOutput } from "@/lib/tools/paging";
import { personSchema } from "../people/person";
import { type Calendar, COLORS, type Color, publicId } from "./calendars";
import { RESPONSES, type Response } from "./ical/attendees";
import type { Occurrence } from "./ical/occurrences";
import { type Entry, type Outline, shownRule } from "./ical/outline";

export const eventSchema = z.object({
  id: z.string().describe("Of this occurrence. The part before any _ is the id of its whole series"),
  title: z.string(),
  start: z.string(),
  end: z.string().describe("For an all-day event, its last day"),
  all_day: z.boolean(),
  attendees: z.array(personSchema.extend({ response: z.enum(RESPONSES) })),
  location: z.string().nullable(),
  join_url: z.string().nullable(),
  calendar_id: z.string(),
  color: z.enum(COLORS),
  repeats: z.boolean(),
  repeat: z.string().nullable().describe("How it repeats, in words"),
  organizer: personSchema.nullable().describe("Null if it is your own"),
  response: z.enum(RESPONSES).nullable().describe("Yours, if you were invited"),
  busy: z.boolean(),
  editable: z.boolean().describe("False in a read-only calendar, and for a colleague's invitation"),
  answerable: z.boolean(),
  sample: z.boolean(),
  outside_text: z.boolean().describe("Its text may not be your own"),
});
export type CalendarEvent = z.infer<typeof eventSchema>;

export const eventListSchema = z.object({ events: z.array(eventSchema), ...pageOutput });
export type EventList = z.infer<typeof eventListSchema>;

export const agendaSchema = eventListSchema.extend({ from: z.string(), to: z.string() });
export type Agenda = z.infer<typeof agendaSchema>;

export const LISTED = {
  id: true,
  uid: true,
  calendarId: true,
  outline: true,
  hostId: true,
  outsideText: true,
  sample: true,
} as const;
export type ListedRow = Pick<EventRow, keyof typeof LISTED>;

/** An occurrence, and where it is kept. */
export interface Found extends Occurrence {
  row: ListedRow;
  outline: Outline;
  calendar: Calendar;
}

export function toId(rowId: string, key: number | null): string {
  return key === null
    ? rowId
    : `${rowId}_${fromWall(key)
        .replace(/[-:]/g, "")
        .replace(/T000000$/, "")}`;
}

export function fromId(id: string): { rowId: string; key: number | null } {
  const parts = /^(\w+)_(\d{4})(\d\d)(\d\d)(?:T(\d\d)(\d\d)(\d\d))?$/.exec(id.trim());
  if (!parts) return { rowId: id.trim(), key: null };
  const [, rowId, year, month, day, hour = "00", minute = "00", second = "00"] = parts;
  const key = toWall(`${year}-${month}-${day}T${hour}:${minute}:${second}`);
  return Number.isNaN(key) ? { rowId: id, key: null } : { rowId: rowId!, key };
}

export function isOrganizedBy({ organizer }: Pick<Entry, "organizer">, { ownAddresses }: Calendar): boolean {
  return !organizer || ownAddresses.includes(organizer.email);
}

export function ownResponse({ entry, calendar }: Pick<Found, "entry" | "calendar">): Response | null {
  if (entry.isCalledOff || isOrganizedBy(entry, calendar)) return null;
  return entry.attendees.find(({ email }) => calendar.ownAddresses.includes(email))?.response ?? null;
}

export function takesTime(found: Found): boolean {
  return found.calendar.blocksTime && !found.entry.isFree && ownResponse(found) !== "declined";
}

/** Plain days for an all-day event, both included, and otherwise times with the zone's offset. */
export function timesOf(
  { entry, wall, start, end }: Occurrence,
  timeZone: string,
): { start: string; end: string } {
  if (entry.allDay)
    return { start: fromWall(wall).slice(0, 10), end: fromWall(wall + entry.length - DAY_MS).slice(0, 10) };
  return { start: withOffset(start, timeZone), end: withOffset(end, timeZone) };
}

/** By language and rule. Most series share a few rules. */
const repeatWords = new LRUCache<string, string>({
  max: 1000,
  memoMethod: (key) => describeRepeat(key.slice(3), key.slice(0, 2) as Locale),
});

export function toEvent(found: Found, { timeZone, locale }: User): CalendarEvent {
  const { row, calendar, entry, outline, key } = found;
  const response = ownResponse(found);
  const { start, end } = timesOf(found, timeZone);
  return {
    id: toId(row.id, key),
    title: entry.title,
    start,
    end,
    all_day: entry.allDay,
    attendees: entry.attendees.filter(({ email }) => response || !calendar.ownAddresses.includes(email)),
    location: entry.location ?? null,
    join_url: entry.joinUrl ?? null,
    calendar_id: publicId(calendar),
    color: calendar.color as Color,
    repeats: key !== null,
    repeat: outline.rules ? repeatWords.memo(`${locale} ${shownRule(outline)}`) : null,
    organizer: isOrganizedBy(entry, calendar) ? null : entry.organizer!,
    response,
    busy: !entry.isFree,
    editable: !calendar.readOnly && !row.hostId,
    answerable: !calendar.readOnly && response !== null,
    sample: row.sample,
    outside_text: row.outsideText || row.hostId !== null || calendar.kind !== "local",
  };
}

const ALL_DAY = { en: ", all day", zh: " 全天" };

/** "Fri 8 Jan 2027, 14:00–15:00". */
export function describeTimes({ start, end }: { start: string; end: string }, locale: Locale): string {
  const isAllDay = start.length === 10;
  const isOneDay = start.slice(0, 10) === end.slice(0, 10);
  const until = isOneDay
    ? isAllDay || start === end
      ? ""
      : `–${formatTime(end)}`
    : ` – ${formatWhen(end, locale)}`;
  return `${formatWhen(start, locale)}${until}${isAllDay ? ALL_DAY[locale] : ""}`;
}

/** One line for the model. */
export function describeEvent(event: CalendarEvent): string {
  const { id, title, location, attendees, organizer, response, repeat } = event;
  const people = attendees
    .slice(0, 12)
    .map(({ name, response }) => (response === "declined" ? `${name} (declined)` : name));
  return [
    `[id ${id}] ${describeTimes(event, "en")}`,
    ...[title, location, repeat],
    people.length > 0 && `with ${people.join(", ")}${attendees.length > people.length ? " and others" : ""}`,
    organizer && `organised by ${organizer.name}`,
    response && `the user's answer: ${response}`,
  ]
    .filter(Boolean)
    .join(" | ");
}

export function showsOutsideEvent(events: CalendarEvent[]): boolean {
  return events.some((event) => event.outside_text);
}
