import type { ToolContext } from "@/lib/tools/define";
import { accountsOf } from "../../messages/senders";
import type { Resolved } from "../../people/person";
import type { Calendar } from "../calendars";
import { addressOf, attendeesOf } from "../ical/attendees";
import { all, type Component, eventsOf } from "../ical/jcal";
import { withAccounts } from "./tell";

/**
 * Answers go to the organiser's address, and mail programs trust an invitation that comes from it. So when the first
 * person outside is invited, it becomes that of the account which mails them. After that it must never change.
 */
export async function organizeFromMailAccount(
  context: ToolContext,
  calendar: Calendar,
  { before, after }: { before: Component | null; after: Component },
  invited: Partial<Resolved>[],
): Promise<void> {
  // A server that mails invitations knows the organiser by an address of its own.
  if (calendar.schedules || invited.every(({ id }) => id)) return;
  const { ownAddresses } = calendar;
  const addresses = (await accountsOf(context))
    .map(({ email }) => email)
    .filter((email) => ownAddresses.includes(email));
  const guests = (before ? eventsOf(before) : [])
    .flatMap(attendeesOf)
    .filter(({ email }) => !ownAddresses.includes(email));
  if (addresses.length === 0 || (await withAccounts(context, guests)).some(({ id }) => !id)) return;
  for (const event of eventsOf(after)) {
    for (const property of [...all(event, "organizer"), ...all(event, "attendee")]) {
      const address = addressOf(property);
      if (ownAddresses.includes(address) && !addresses.includes(address))
        property[3] = `mailto:${addresses[0]}`;
    }
  }
}
