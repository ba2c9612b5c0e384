// What a mail does to the calendar without being asked.
import type { User } from "@/lib/platform/auth/user";
import type { Person } from "../../people/person";
import { calendarsOf } from "../calendars";
import { liveIn } from "../find-events";
import { addressOf, attendeeIn, organizerOf, putResponse, responseOf } from "../ical/attendees";
import { all, masterOf, parse, sequenceOf } from "../ical/jcal";
import { shareEvent, storeEvent, type Writing } from "../store-event";
import { readCalendarMail } from "./read-mail";

export type Taking = Writing & { user: Pick<User, "id" | "email"> };

/** Call it in the transaction that stores a mail, in any order. It sends nothing, and passes over what it cannot read. */
export async function takeCalendarMail(
  context: Taking,
  { from, calendar: text }: { from: Pick<Person, "email">; calendar: string },
): Promise<void> {
  const { db, user } = context;
  const mail = readCalendarMail(text);
  if (mail?.method !== "REPLY") return;
  const calendars = (await calendarsOf(db, user)).filter(({ readOnly }) => !readOnly);
  for (const row of await db.event.findMany({
    where: { uid: mail.uid, hostId: null, ...liveIn(calendars) },
  })) {
    const calendar = calendars.find(({ id }) => id === row.calendarId)!;
    const content = parse(row.ics);
    const [event, reply] = [masterOf(content), masterOf(mail.content)];
    if (!event || !reply || sequenceOf(mail.content) < sequenceOf(content)) continue;
    const answer = all(reply, "attendee").find((property) => addressOf(property) === from.email);
    const attendee = attendeeIn(event, [from.email]);
    if (!answer || !attendee || !calendar.ownAddresses.includes(organizerOf(event)?.email ?? "")) continue;
    putResponse(attendee, responseOf(answer));
    await storeEvent(context, calendar, row.uid, content);
    await shareEvent(context, user.id, row.uid, content);
  }
}
