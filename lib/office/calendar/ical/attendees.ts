import type { Person } from "../../people/person";
import { all, cleanText, type Component, first, type Property } from "./jcal";

export const RESPONSES = ["needs_action", "accepted", "tentative", "declined"] as const;
export type Response = (typeof RESPONSES)[number];

export interface Attendee extends Person {
  response: Response;
}

/** iCloud writes an opaque path as the value, and the address as a parameter. */
export function addressOf([, parameters, , value]: Property): string {
  const text = String(value).trim();
  return (/^mailto:/i.test(text) ? text.slice("mailto:".length) : (parameters.email ?? text)).toLowerCase();
}

export function personOf(property: Property): Person {
  const email = addressOf(property);
  return { name: property[1].cn?.trim() || email, email };
}

export function responseOf([, { partstat = "" }]: Property): Response {
  return RESPONSES.find((response) => response === partstat.toLowerCase()) ?? "needs_action";
}

export function putResponse([, parameters]: Property, response: Response): void {
  parameters.partstat = response.toUpperCase().replace("_", "-");
}

export function attendeesOf(event: Component): Attendee[] {
  return all(event, "attendee").map((property) => ({
    ...personOf(property),
    response: responseOf(property),
  }));
}

export function organizerOf(event: Component): Person | undefined {
  const property = first(event, "organizer");
  return property && personOf(property);
}

export function attendeeIn(event: Component, addresses: string[]): Property | undefined {
  return all(event, "attendee").find((property) => addresses.includes(addressOf(property)));
}

export function personProperty(
  name: "organizer" | "attendee",
  person: Person,
  more: Property[1] = {},
): Property {
  const cn = person.name === person.email ? {} : { cn: cleanText(person.name) };
  return [name, { ...cn, ...more } as Property[1], "cal-address", `mailto:${person.email}`];
}

/** On an attendee: the DTSTAMP of their latest mailed answer, since mail comes in any order. */
export const ANSWERED_AT = "x-deskhand-answered";

/** Asks a CalDAV server not to mail this person, because we do. */
export const TOLD_BY_US = { "schedule-agent": "CLIENT" };

export function isLeftToServer([, parameters]: Property): boolean {
  return (parameters["schedule-agent"] ?? "SERVER").toUpperCase() === "SERVER";
}
