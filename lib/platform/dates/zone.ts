import { Temporal } from "temporal-polyfill";

/** The day that it is in a zone at an instant, as YYYY-MM-DD. */
export function dayIn(instant: Date, timeZone: string): string {
  return withOffset(instant, timeZone).slice(0, 10);
}

const offsetFormats = new Map<string, Intl.DateTimeFormat>();

/** ISO 8601 with the zone's offset. Lists call this for every row, and Intl does it several times faster than Temporal. */
export function withOffset(instant: Date, timeZone: string): string {
  let format = offsetFormats.get(timeZone);
  if (!format)
    offsetFormats.set(
      timeZone,
      (format = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" })),
    );
  const [, sign = "+", hours = "00", minutes = "00"] =
    /GMT([+-])(\d\d):(\d\d)/.exec(format.format(instant)) ?? [];
  const offsetMs = Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  return `${new Date(instant.getTime() + offsetMs).toISOString().slice(0, 19)}${sign}${hours}:${minutes}`;
}

/** The instant of a local YYYY-MM-DDTHH:mm, or the start of a YYYY-MM-DD. */
export function toInstant(local: string, timeZone: string): Date {
  return new Date(Temporal.PlainDateTime.from(local).toZonedDateTime(timeZone).epochMilliseconds);
}

/** Stored instants are compared as text, in which a five-digit year would come first. */
const LAST_INSTANT = Date.parse("9999-12-31T23:59:59.999Z");

/** The midnight that ends a day. */
export function endOfDay(day: string, timeZone: string): Date {
  return new Date(Math.min(toInstant(addDays(day, 1), timeZone).getTime(), LAST_INSTANT));
}

export function addDays(day: string, days: number): string {
  return Temporal.PlainDate.from(day).add({ days }).toString();
}

export function isTimeZone(name: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone: name }));
  } catch {
    return false;
  }
}
