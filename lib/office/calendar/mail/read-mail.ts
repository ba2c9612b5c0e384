// The iCalendar part of a mail.
import { storable } from "@/lib/platform/validate";
import { type Component, eventsOf, parse, textOf } from "../ical/jcal";

const MAX_LENGTH = 500_000;

export interface CalendarMail {
  /** In upper case. PUBLISH if it names none. */
  method: string;
  uid: string;
  content: Component;
}

/** Null unless it holds one event or series. */
export function readCalendarMail(text: string): CalendarMail | null {
  if (text.length > MAX_LENGTH) return null;
  try {
    const content = parse(storable(text).trim());
    const [uid, ...others] = new Set(eventsOf(content).map((event) => textOf(event, "uid")));
    if (!uid || others.length > 0) return null;
    return { method: textOf(content, "method").toUpperCase() || "PUBLISH", uid, content };
  } catch {
    return null;
  }
}
