// What one attendee is told of an event (iTIP, RFC 5546).
import { addressOf, ANSWERED_AT, attendeeIn } from "./attendees";
import { dropEvents, dropOccurrence, exceptionsOf, SERIES_PROPERTIES, singleOut } from "./exceptions";
import {
  all,
  type Component,
  eventsOf,
  isSameContent,
  masterOf,
  newCalendar,
  put,
  putText,
  sequenceOf,
} from "./jcal";
import { JOIN_PROPERTIES } from "./outline";
import { defineZones } from "./zones";

export type Method = "REQUEST" | "CANCEL" | "REPLY";

const ATTACHED = ["attach", "url"];

/** The files and pages that go out with an event, by name or address. */
export function attachmentsOf(calendar: Component): string[] {
  const names = eventsOf(calendar)
    .flatMap((event) => ATTACHED.flatMap((name) => all(event, name)))
    .map(
      ([, { filename, "x-filename": saved, fmttype }, , value]) =>
        filename ?? saved ?? (String(value).includes(":") ? String(value) : (fmttype ?? "?")),
    );
  return [...new Set(names)];
}

/** What the card shows, and what calendars need. Reminders, filing and other programs' notes stay with the organiser. */
const SHARED = [
  ...["uid", "sequence", "dtstamp", "created", "last-modified", "status", "class", "transp"],
  ...["dtstart", "dtend", "duration", "recurrence-id", ...SERIES_PROPERTIES],
  ...["summary", "location", "description", "organizer", "attendee", ...JOIN_PROPERTIES, ...ATTACHED],
];

export function isShared(property: string): boolean {
  return SHARED.includes(property);
}

export function withoutPrivate([name, properties]: Component): Component {
  const shared = structuredClone(properties.filter(([property]) => isShared(property)));
  for (const [, parameters] of shared) delete parameters[ANSWERED_AT];
  return [name, shared, []];
}

/** These are for a CalDAV server alone, and must not travel. */
export function dropScheduling([, properties]: Component): void {
  for (const [, parameters] of properties)
    for (const name of Object.keys(parameters)) if (name.startsWith("schedule-")) delete parameters[name];
}

export function zonesOf([, , children]: Component): Component[] {
  return children.filter(([name]) => name === "vtimezone");
}

/** The occurrences that someone is invited to, and no others. Null if there are none. */
export function viewFor(calendar: Component | null, email: string): Component | null {
  if (!calendar) return null;
  const view = newCalendar([...zonesOf(calendar), ...eventsOf(calendar).map(withoutPrivate)]);
  for (const { event, key } of exceptionsOf(view)) if (!attendeeIn(event, [email])) dropOccurrence(view, key);
  dropEvents(
    view,
    eventsOf(view).filter((event) => !attendeeIn(event, [email])),
  );
  return eventsOf(view).length > 0 ? view : null;
}

function message(method: Method, source: Component, events: Component[]): Component {
  const sent = structuredClone(events);
  sent.forEach(dropScheduling);
  return defineZones(newCalendar([...zonesOf(source), ...sent], ["method", {}, "text", method]));
}

function cancellation(view: Component, events: Component[], sequence: number, now: Date): Component {
  const cancel = message("CANCEL", view, events);
  for (const event of eventsOf(cancel)) {
    putText(event, "status", "CANCELLED");
    put(event, ["sequence", {}, "integer", sequence]);
    put(event, ["dtstamp", {}, "date-time", `${now.toISOString().slice(0, 19)}Z`]);
  }
  return cancel;
}

export interface Revision {
  before: Component | null;
  after: Component | null;
  /** The one occurrence that changed, if it was only one. */
  key: number | null;
}

/** What tells an attendee of a change. Null if nothing changed for them; who else comes is no reason to write. */
export function messageFor({ before, after, key }: Revision, email: string, now: Date): Component | null {
  const [old, view] = [viewFor(before, email), viewFor(after, email)];
  const sequence = after ? sequenceOf(after) : sequenceOf(before!) + 1;
  if (!old) return view && message("REQUEST", view, eventsOf(view));
  if (!view) return cancellation(old, masterOf(old) ? [masterOf(old)!] : eventsOf(old), sequence, now);

  // Someone who is invited to single occurrences has no series whose new end would tell them.
  const kept = exceptionsOf(view).map((one) => one.key);
  const lost = masterOf(old) ? [] : exceptionsOf(old).filter((one) => !kept.includes(one.key));
  const isOnlyLoss = !masterOf(view) && lost.length + kept.length === eventsOf(old).length;
  if (lost.length > 0 && isOnlyLoss)
    return cancellation(
      old,
      lost.map(({ event }) => event),
      sequence,
      now,
    );

  const own = (calendar: Component) => exceptionsOf(calendar).find((one) => one.key === key)?.event;
  const wasInvited = key !== null && Boolean(own(old) ?? (masterOf(old) && !own(before!)));
  // So that an exception which only adds a guest is no change for the others.
  if (wasInvited) singleOut(old, key);
  if (isSameContent(old, view, ["attendee", "organizer", "transp"])) return null;
  if (!wasInvited) return message("REQUEST", view, eventsOf(view));
  return own(view) ? message("REQUEST", view, [own(view)!]) : cancellation(old, [own(old)!], sequence, now);
}

const IN_A_REPLY = [
  "uid",
  "sequence",
  "dtstamp",
  "recurrence-id",
  "organizer",
  "dtstart",
  "dtend",
  "duration",
  "summary",
];

/** An attendee's answer to the organiser. */
export function replyFrom(calendar: Component, events: Component[], address: string): Component {
  const answers = events.map(([name, properties]): Component => [
    name,
    properties.filter(
      (property) =>
        IN_A_REPLY.includes(property[0]) || (property[0] === "attendee" && addressOf(property) === address),
    ),
    [],
  ]);
  return message(
    "REPLY",
    calendar,
    answers.filter((answer) => attendeeIn(answer, [address])),
  );
}
