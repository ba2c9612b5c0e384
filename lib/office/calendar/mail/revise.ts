// An organiser's update or cancellation, applied to the user's copy. Nothing is deleted: what is cancelled is marked.
import type { Locale } from "@/lib/platform/i18n";
import { addressOf, attendeeIn, putResponse, responseOf } from "../ical/attendees";
import { dropEvents, exceptionsOf, singleOut, sourceOf } from "../ical/exceptions";
import { isShared, zonesOf } from "../ical/itip";
import {
  all,
  type Component,
  eventsOf,
  first,
  isSameContent,
  masterOf,
  newCalendar,
  put,
  putText,
  sequenceIn,
  textOf,
} from "../ical/jcal";
import { keysBetween } from "../ical/occurrences";
import { CALLED_OFF, isCalledOff, keyOfException, outlineOf } from "../ical/outline";
import { spanOf } from "../ical/times";
import { instantAt } from "../ical/zones";
import type { CalendarMail } from "./read-mail";
import { ISSUED, isNewer, markIssued } from "./revision";

export interface Reader {
  addresses: string[];
  locale: Locale;
}

const CANCELLED = { en: "Cancelled: ", zh: "已取消：" };
/** The last is Outlook's second copy of the notes. */
const OUTDATED_BY_AN_UPDATE = [ISSUED, CALLED_OFF, "x-alt-desc"];

/** In its title too, which is all that a phone shows. */
function callOff(event: Component, mailed: Component, { locale }: Reader): void {
  if (!isCalledOff(event)) putText(event, "summary", CANCELLED[locale] + textOf(event, "summary"));
  putText(event, CALLED_OFF, "TRUE");
  putText(event, "transp", "TRANSPARENT");
  put(event, ["sequence", {}, "integer", Math.max(sequenceIn(event), sequenceIn(mailed))]);
  markIssued(event, mailed);
}

export function isAtSameTime(a: Component, inA: Component, b: Component, inB: Component): boolean {
  const [one, other] = [spanOf(a, inA), spanOf(b, inB)].map(
    ({ wall, zone, length }) => `${instantAt(wall, zone ?? "UTC")} ${length}`,
  );
  return one === other;
}

/** The user's answer is theirs to give, whatever the mail says. It stands for as long as the time does. */
function keepAnswer(event: Component, old: Component | undefined, stands: boolean, addresses: string[]) {
  const own = old && attendeeIn(old, addresses);
  // Someone who was invited through a mailing list is in no update.
  if (own && !attendeeIn(event, addresses)) event[1].push(structuredClone(own));
  for (const attendee of all(event, "attendee").filter((one) => addresses.includes(addressOf(one))))
    putResponse(attendee, own && stands ? responseOf(own) : "needs_action");
}

/** Puts a mailed VEVENT in the place of `old`, whose reminders and filing stay. */
function replace(content: Component, old: Component | undefined, mailed: Component, reader: Reader) {
  const event = structuredClone(mailed);
  if (old) {
    event[1].push(...old[1].filter(([name]) => !isShared(name) && !OUTDATED_BY_AN_UPDATE.includes(name)));
    event[2] = old[2];
    if (first(old, "organizer")) put(event, first(old, "organizer")!);
    dropEvents(content, [old]);
  }
  const stands = Boolean(old && !isCalledOff(old) && isAtSameTime(old, content, event, content));
  keepAnswer(event, old, stands, reader.addresses);
  markIssued(event, mailed);
  if (textOf(event, "status").toUpperCase() === "CANCELLED") {
    putText(event, "status", null);
    callOff(event, mailed, reader);
  }
  content[2].push(event);
  return event;
}

function isInSeries(content: Component, key: number): boolean {
  return keysBetween(outlineOf(content), key, key).length > 0;
}

/** Whether an exception is there only to hold an answer or a mark. */
function echoesSeries(content: Component, event: Component, key: number): boolean {
  const plain = newCalendar([...zonesOf(content), masterOf(content)!]);
  return (
    isInSeries(plain, key) &&
    isSameContent(newCalendar([event]), newCalendar([singleOut(plain, key)]), ["attendee"])
  );
}

function replaceSeries(content: Component, mailed: Component, reader: Reader): void {
  const old = masterOf(content);
  const echoes = exceptionsOf(content).filter(({ event, key }) => old && echoesSeries(content, event, key));
  dropEvents(
    content,
    echoes.map(({ event }) => event),
  );
  replace(content, old, mailed, reader);
  const gone = exceptionsOf(content).filter(
    ({ event, key }) => !isInSeries(content, key) && !isNewer(event, mailed),
  );
  dropEvents(
    content,
    gone.map(({ event }) => event),
  );
  for (const { event, key } of echoes.filter(({ key }) => isInSeries(content, key))) {
    const fresh = singleOut(content, key);
    keepAnswer(fresh, event, isAtSameTime(event, content, fresh, content), reader.addresses);
  }
}

/** Which occurrence a mailed VEVENT is about, on the clock of the series in `content`. Null for all of them. */
export function keyIn(content: Component, mailed: Component): number | null {
  if (!first(mailed, "recurrence-id")) return null;
  const master = masterOf(content);
  return keyOfException(mailed, master && spanOf(master, content), content);
}

export function hasOccurrence(content: Component, key: number): boolean {
  return exceptionsOf(content).some((one) => one.key === key) || isInSeries(content, key);
}

function update(content: Component, events: Component[], reader: Reader): void {
  const [old, series] = [masterOf(content), masterOf(newCalendar(events))];
  const isNewSeries = series && (!old || isNewer(series, old));
  if (isNewSeries) replaceSeries(content, series, reader);
  for (const mailed of events.filter((event) => event !== series)) {
    const key = keyIn(content, mailed)!;
    const own = exceptionsOf(content).findLast((one) => one.key === key)?.event;
    const standing = own ?? masterOf(content);
    if (standing && (isNewSeries ? own && isNewer(own, mailed) : !isNewer(mailed, standing))) continue;
    if (hasOccurrence(content, key)) replace(content, singleOut(content, key), mailed, reader);
    else if (!standing || !outlineOf(content).removed?.includes(key))
      replace(content, undefined, mailed, reader);
  }
}

function cancel(content: Component, mailed: Component, reader: Reader): void {
  const key = keyIn(content, mailed);
  const standing = key === null ? (masterOf(content) ?? eventsOf(content)[0]) : sourceOf(content, key);
  if (!standing || isNewer(standing, mailed) || (key !== null && !hasOccurrence(content, key))) return;
  const range = first(mailed, "recurrence-id")?.[1].range;
  const events = key === null ? eventsOf(content) : [singleOut(content, key)];
  if (range) {
    first(events[0]!, "recurrence-id")![1].range = range;
    events.push(...exceptionsOf(content).flatMap((one) => (one.key > key! ? [one.event] : [])));
  }
  for (const event of events) callOff(event, mailed, reader);
}

/** A copy that also knows the mail's zones, so that its times can be read. */
export function withZonesOf(mail: Component, stored: Component | null): Component {
  const content = structuredClone(stored) ?? newCalendar([]);
  const known = zonesOf(content).map((zone) => textOf(zone, "tzid"));
  content[2].unshift(...zonesOf(mail).filter((zone) => !known.includes(textOf(zone, "tzid"))));
  return content;
}

/** What the event is once a mail has been heard. Whatever in the mail is older than the event is passed over. */
export function revise(
  stored: Component | null,
  mail: Pick<CalendarMail, "method" | "content">,
  reader: Reader,
): Component {
  const content = withZonesOf(mail.content, stored);
  if (mail.method === "cancel") for (const event of eventsOf(mail.content)) cancel(content, event, reader);
  else update(content, eventsOf(mail.content), reader);
  return content;
}
