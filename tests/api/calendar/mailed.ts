// Calendar mail in the styles of Outlook and Google.
import { ics } from "./diary";

export const KIM = "kim@partner.example";

const OUTLOOK_ZONE = [
  "BEGIN:VTIMEZONE|TZID:Pacific Standard Time",
  "BEGIN:STANDARD|DTSTART:16010101T020000|TZOFFSETFROM:-0700|TZOFFSETTO:-0800",
  "RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=1SU;BYMONTH=11|END:STANDARD",
  "BEGIN:DAYLIGHT|DTSTART:16010101T020000|TZOFFSETFROM:-0800|TZOFFSETTO:-0700",
  "RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=2SU;BYMONTH=3|END:DAYLIGHT|END:VTIMEZONE",
].join("|");
const OUTLOOK_UID = `040000008200E00074C5B7101A82E008000000005031A7C2D96EDB01${"0".repeat(16)}1000| 00007B1E44A09C3D2F4B8A6E5D0C1F2E3A4B`;

export function withMethod(method: string, ...events: string[]) {
  return ics(...events).replace("VERSION:2.0", `$&\r\nMETHOD:${method}`);
}

interface Version {
  sequence?: number;
  /** The day in January 2026 on which it was written. */
  day?: number;
  title?: string;
  /** Local times, as 20300304T090000. */
  start?: string;
  end?: string;
  occurrence?: string;
  /** Further lines, with | between them. */
  more?: string;
}

export const stampOf = (day: number) => `DTSTAMP:202601${String(day).padStart(2, "0")}T080000Z`;

/** Nine o'clock in Seattle, where the clocks go forward on 10 March 2030. */
export function outlook(method: string, to: string, version: Version = {}) {
  const { sequence = 0, day = sequence + 1, title = "Budget", occurrence, more } = version;
  const { start = occurrence ?? "20300304T090000", end = `${start.slice(0, 9)}100000` } = version;
  const lines = [
    `ORGANIZER;CN="Lee, Kim":MAILTO:${KIM.toUpperCase()}`,
    `ATTENDEE;ROLE=REQ-PARTICIPANT;PARTSTAT=NEEDS-ACTION;RSVP=TRUE;CN=Guest:mail| to:${to}`,
    `UID:${OUTLOOK_UID}`,
    occurrence && `RECURRENCE-ID;TZID=Pacific Standard Time:${occurrence}`,
    `SUMMARY;LANGUAGE=en-US:${method === "CANCEL" ? "Canceled: " : ""}${title}`,
    `DTSTART;TZID=Pacific Standard Time:${start}|DTEND;TZID=Pacific Standard Time:${end}`,
    `${stampOf(day)}|SEQUENCE:${sequence}|STATUS:${method === "CANCEL" ? "CANCELLED" : "CONFIRMED"}`,
    "LOCATION;LANGUAGE=en-US:Room 4|X-MICROSOFT-CDO-BUSYSTATUS:TENTATIVE",
    more,
    "BEGIN:VALARM|DESCRIPTION:REMINDER|TRIGGER;RELATED=START:-PT15M|ACTION:DISPLAY|END:VALARM",
  ];
  return withMethod(method, OUTLOOK_ZONE, lines.filter(Boolean).join("|"));
}

/** In UTC, with the organiser among the attendees. */
export function google(method: string, to: string, version: Version = {}) {
  const { sequence = 0, day = sequence + 1, title = "Roadmap", more } = version;
  const { start = "20300305T130000", end = `${start.slice(0, 9)}150000` } = version;
  const guest = "ATTENDEE;CUTYPE=INDIVIDUAL;ROLE=REQ-PARTICIPANT;PARTSTAT=";
  const lines = [
    `DTSTART:${start}Z|DTEND:${end}Z|${stampOf(day)}|ORGANIZER;CN=Kim Lee:mailto:${KIM}`,
    "UID:5q1vhb0c8e7m2k9t4r6d3s0ajn@google.com",
    `${guest}ACCEPTED;RSVP=TRUE| ;CN=Kim Lee;X-NUM-GUESTS=0:mailto:${KIM}`,
    `${guest}NEEDS-ACTION;RSVP=| TRUE;CN=${to};X-NUM-GUESTS=0:mailto:${to}`,
    "X-GOOGLE-CONFERENCE:https://meet.google.com/abc-defg-hij",
    `LOCATION:|SEQUENCE:${sequence}|STATUS:${method === "CANCEL" ? "CANCELLED" : "CONFIRMED"}`,
    `SUMMARY:${title}|TRANSP:OPAQUE`,
    more,
  ];
  return withMethod(method, lines.filter(Boolean).join("|"));
}
