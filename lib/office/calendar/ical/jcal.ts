// iCalendar as ical.js's plain arrays (jCal). Working on these keeps every property that we do not understand.
import ICAL from "ical.js";
import { mend } from "./mend";

export type Property = [name: string, parameters: Record<string, string>, type: string, ...values: unknown[]];
export type Component = [name: string, properties: Property[], children: Component[]];

/** Throws if the text is not iCalendar. */
export function parse(ics: string): Component {
  return ICAL.parse(mend(ics)) as Component;
}

export function stringify(component: Component): string {
  return ICAL.stringify(component);
}

export function newCalendar(children: Component[], ...more: Property[]): Component {
  return [
    "vcalendar",
    [["version", {}, "text", "2.0"], ["prodid", {}, "text", "-//Deskhand//EN"], ...more],
    children,
  ];
}

export function eventsOf([, , children]: Component): Component[] {
  return children.filter(([name]) => name === "vevent");
}

/** The event that the others are exceptions to. Someone invited to one occurrence only has none. */
export function masterOf(calendar: Component): Component | undefined {
  return eventsOf(calendar).find((event) => !first(event, "recurrence-id"));
}

export function all([, properties]: Component, wanted: string): Property[] {
  return properties.filter(([name]) => name === wanted);
}

export function first([, properties]: Component, wanted: string): Property | undefined {
  return properties.find(([name]) => name === wanted);
}

export function textOf(component: Component, name: string): string {
  return String(first(component, name)?.[3] ?? "").trim();
}

export function remove(component: Component, ...names: string[]): void {
  component[1] = component[1].filter(([name]) => !names.includes(name));
}

export function put(component: Component, property: Property): void {
  remove(component, property[0]);
  component[1].push(property);
}

/** ical.js escapes a line feed, but a bare carriage return would end the line for some readers. */
export function cleanText(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\n\t]/gu, "");
}

/** Empty text removes the property. */
export function putText(component: Component, name: string, text: string | null): void {
  if (text) put(component, [name, {}, "text", cleanText(text)]);
  else remove(component, name);
}

export function sequenceIn(event: Component): number {
  return Number(textOf(event, "sequence")) || 0;
}

export function sequenceOf(calendar: Component): number {
  return Math.max(0, ...eventsOf(calendar).map(sequenceIn));
}

export function stamp(calendar: Component, now: Date, sequence?: number): void {
  const time = `${now.toISOString().slice(0, 19)}Z`;
  for (const event of eventsOf(calendar)) {
    put(event, ["dtstamp", {}, "date-time", time]);
    put(event, ["last-modified", {}, "date-time", time]);
    if (sequence !== undefined) put(event, ["sequence", {}, "integer", sequence]);
  }
}

const BOOKKEEPING = ["dtstamp", "last-modified", "created", "sequence"];

function canonical([name, properties, children]: Component, ignored: string[]): string {
  const sorted = (value: unknown) =>
    value && typeof value === "object" ? Object.entries(value).sort() : value;
  const lines = properties
    .filter(([name]) => !ignored.includes(name))
    .flatMap(([name, parameters, , ...values]) =>
      values.map((value) => JSON.stringify([name, sorted(parameters), sorted(value)])),
    );
  return `${name}(${[...lines, ...children.map((child) => canonical(child, ignored))].sort().join()})`;
}

/** Whether two calendars say the same of their events, however a server has reordered and stamped them. */
export function isSameContent(a: Component | null, b: Component | null, alsoIgnored: string[] = []): boolean {
  const [one, other] = [a, b].map(
    (calendar) => calendar && canonical(["", [], eventsOf(calendar)], [...BOOKKEEPING, ...alsoIgnored]),
  );
  return one === other;
}
