// From the Inbox's address to the filter of list_threads.
import type { Filter } from "@/lib/office/messages/find-messages";

export const BOXES = [
  "inbox",
  "needs_reply",
  "awaiting_reply",
  "drafts",
  "sent",
  "archive",
  "trash",
] as const;
export type Box = (typeof BOXES)[number];
export type View = Box | "search";

export const PAGE_SIZE = 40;

const FOLDERS = ["inbox", "drafts", "sent", "archive", "trash"] as const;
const FIELDS = { from: "from", to: "to", since: "start_date", until: "end_date" } as const;
const OPERATOR = /(?<=^|\s)(from|to|since|until|in|is)[:：](?:["“]([^"”]*)["”]?|(\S*))/gi;

export function boxHref(box: Box): string {
  return box === "inbox" ? "/inbox" : `/inbox?box=${box}`;
}

export function messageHref({ id, folder }: { id: string; folder: string }): string {
  return folder === "drafts" ? `${boxHref("drafts")}&draft=${id}` : `/inbox/${id}`;
}

/** There a row stands for its thread. In the others it is one message. */
export function listsThreads(view: string): boolean {
  return ["inbox", "needs_reply", "archive", "trash"].includes(view);
}

function searchFilter(typed: string): Filter {
  const filter: Filter = { box: "all" };
  const words = typed.replace(OPERATOR, (whole, name: string, quoted?: string, bare?: string) => {
    const [operator, value] = [name.toLowerCase(), (quoted ?? bare ?? "").trim()];
    const folder = FOLDERS.find((known) => known === value.toLowerCase());
    if (!value) return "";
    if (operator in FIELDS) filter[FIELDS[operator as keyof typeof FIELDS]] = value;
    else if (operator === "in" && folder) filter.box = folder;
    else if (operator === "is" && /^(un)?read$/i.test(value)) filter.unread = /^un/i.test(value);
    else return whole;
    return "";
  });
  // A day by itself would mean that day alone.
  if (filter.start_date) filter.start_date = `since ${filter.start_date}`;
  return words.trim() ? { ...filter, query: words } : filter;
}

export function viewOf({ box, q }: Record<string, string | undefined>): { view: View; filter: Filter } {
  if (q?.trim()) return { view: "search", filter: searchFilter(q) };
  const view = BOXES.find((known) => known === box) ?? "inbox";
  const isWaiting = view === "needs_reply" || view === "awaiting_reply";
  return { view, filter: isWaiting ? { [view]: true } : { box: view } };
}
