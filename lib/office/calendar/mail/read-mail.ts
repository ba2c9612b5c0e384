// The iCalendar part of a mail, with nothing in it that a stranger should not put in a calendar.
import { hashOf } from "@/lib/platform/hash";
import { storable } from "@/lib/platform/validate";
import { dropScheduling, withoutPrivate, zonesOf } from "../ical/itip";
import { type Component, eventsOf, first, newCalendar, parse, putText, textOf } from "../ical/jcal";

export const METHODS = ["request", "cancel", "reply", "publish"] as const;

const MAX_LENGTH = 500_000;
const MOST_OCCURRENCES = 200;
const MOST_EVENTS = 20;

export interface Mailed {
  uid: string;
  content: Component;
}

export interface CalendarMail extends Mailed {
  /** A file that names none is published. */
  method: (typeof METHODS)[number];
  /** The further events of a published file, such as the way back on a ticket. */
  others: Mailed[];
}

/** Outlook writes whole days as midnights in the organiser's zone. */
function mendWholeDays(event: Component): void {
  if (textOf(event, "x-microsoft-cdo-alldayevent").toUpperCase() !== "TRUE") return;
  const times = [first(event, "dtstart"), first(event, "dtend")];
  if (!times.every((time) => String(time?.[3]).endsWith("T00:00:00"))) return;
  for (const time of times) time!.splice(1, 3, {}, "date", String(time![3]).slice(0, 10));
}

function read(text: string): CalendarMail | null {
  const file = parse(storable(text).trim());
  const method = METHODS.find((name) => name === (textOf(file, "method").toLowerCase() || "publish"));
  if (!method || eventsOf(file).length > MOST_OCCURRENCES) return null;
  const byUid = new Map<string, Component[]>();
  for (const given of eventsOf(file)) {
    mendWholeDays(given);
    const event = withoutPrivate(given);
    dropScheduling(event);
    const uid = textOf(event, "uid") || hashOf([first(event, "dtstart"), textOf(event, "summary")]);
    putText(event, "uid", uid);
    if (!byUid.get(uid)?.push(event)) byUid.set(uid, [event]);
  }
  const [main, ...others] = [...byUid].map(([uid, events]) => ({
    uid,
    content: newCalendar([...zonesOf(file), ...events]),
  }));
  if (!main || others.length >= (method === "publish" ? MOST_EVENTS : 1)) return null;
  return { ...main, method, others };
}

/** Null if it is broken, too large, or of a kind that we do not act on, such as a proposal of another time. */
export function readCalendarMail(text: string): CalendarMail | null {
  return text.length > MAX_LENGTH ? null : unlessBroken(() => read(text));
}

/** For work on a mail's events, whose dates and rules may turn out to be unreadable at any step. */
export function unlessBroken<Value>(work: () => Value): Value | null {
  try {
    return work();
  } catch {
    return null;
  }
}
