import { readRepeat } from "@/lib/platform/dates/repeat";
import type { ToolContext } from "@/lib/tools/define";
import { canMail } from "../../messages/senders";
import { findEach } from "../../people/directory";
import type { Resolved } from "../../people/person";
import type { Calendar } from "../calendars";
import type { Editor } from "../ical/edit";

export async function editorFor(
  context: ToolContext,
  calendar: Calendar,
  organizer?: string,
): Promise<Editor> {
  const { name, email, timeZone } = context.user;
  const { schedules } = calendar;
  const known = calendar.addresses.split(" ").filter(Boolean);
  const isOursToTell = !schedules || (await canMail(context));
  // A server that mails invitations does so only for an organiser whom it knows.
  const serversOwn = schedules && !known.includes(email) ? known[0] : undefined;
  return {
    organizer: { name, email: organizer ?? serversOwn ?? email },
    timeZone,
    tells: (person) => Boolean(person.id) || isOursToTell,
  };
}

/** The organiser is at their own event without being invited. */
export async function toGuests(
  context: ToolContext,
  calendar: Calendar,
  texts: string | string[] | undefined,
  field: string,
): Promise<Resolved[]> {
  return (await findEach(context, texts, field)).filter(
    ({ email }) => !calendar.ownAddresses.includes(email),
  );
}

const NEVER = /^(no(ne)?|never|once|does(n't| not) repeat|不重复|无)$/i;

/** Null for words that say that it does not repeat. */
export function toRule(text: string, { user, now }: ToolContext): string | null {
  return NEVER.test(text) ? null : readRepeat(text, { ...user, now }, "repeat");
}
