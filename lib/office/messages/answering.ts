// The browser imports this file, so it needs nothing from Node.
import type { Person } from "../people/person";

interface Answered extends Record<"to" | "cc" | "reply_to", Person[]> {
  from: Person;
  is_sent: boolean;
}

/** Whom a reply goes to by itself. An answer to one's own message goes where that went. `own` are the user's addresses. */
export function answering(
  { from, to, cc, reply_to, is_sent }: Answered,
  isToAll: boolean,
  own: string[],
): Record<"to" | "cc", Person[]> {
  const first = is_sent ? to : reply_to.length > 0 ? reply_to : [from];
  const known = new Set([...own, ...first.map(({ email }) => email)]);
  const others = (people: Person[]) => people.filter(({ email }) => isToAll && !known.has(email));
  return { to: [...first, ...others(to)], cc: others(cc) };
}
