// Whose mail it is, and whether it asks for an answer.
import type { Person } from "../../../people/person";
import type { Role } from "../folders";
import type { Head } from "./head";

export interface Standing {
  isSent: boolean;
  isBulk: boolean;
  expectsReply: boolean;
}

export function isAmong(own: string[], { email }: Person): boolean {
  return own.includes(email) || own.includes(email.replace(/\+[^@]*/, ""));
}

/** `own` holds the user's addresses. Anyone can write one of them into From, so the folder has the first word. */
export function standingOf(head: Head, role: Role, own: string[]): Standing {
  const isOwn = (person: Person) => isAmong(own, person);
  const { from, to, cc, isAutomatic } = head;
  if (role === "sent" || role === "drafts" || (role !== "inbox" && isOwn(from) && !head.hasTravelled))
    return { isSent: true, isBulk: isAutomatic, expectsReply: !to.every(isOwn) };
  // An echo of the user's own mail, or a forgery. Either way it does not settle who owes a reply.
  if (isOwn(from)) return { isSent: false, isBulk: true, expectsReply: false };
  // Named nowhere, the user has it through an alias or a forwarding address.
  const mayBeAlias = to.length > 0 && !cc.some(isOwn) && !head.isDiscussion;
  return { isSent: false, isBulk: isAutomatic, expectsReply: to.some(isOwn) || mayBeAlias };
}
