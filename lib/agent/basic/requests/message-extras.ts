// What may stand between a message's recipients and its words: copies, and a file.
import { fragment, PAUSE, pattern, unquote } from "./patterns";
import { namesOf, peopleAt } from "./people";
import type { Input, Request } from "./types";

const EXTENSION = fragment`md|txt|csv|tsv|json|pdf|docx?|xlsx?|pptx?|html?|log|zip|png|jpe?g|ics`;
export const FILE = fragment`(?:(?:the |my )?(?:file|document) |文件 ?)?
  (?<file>["“《][^"“”《》]{1,200}\.${EXTENSION}["”》]|[^\s"“”《》,，:：@]{1,200}?\.${EXTENSION}(?![\w@]|\.\w))`;

const JOINER = fragment` ?${PAUSE}? ?(?:and |with |并且?|同时)?`;
const COPY = pattern`^${JOINER}(?:(?<cc>cc(?:['’]?ing)?\b|copy(?:ing)?\b|抄送)|bcc\b|密送)(?: to\b|给)? ?[:：]? ?`;
const ATTACHED = [
  pattern`^${JOINER}(?:attach(?:ing)? |(?:the )?attachment:? |[附带]上|附件[是为:：]?) ?${FILE}`,
  pattern`^ with ${FILE}(?: attached| as an attachment)?`,
];
/** Only after a verb of sending: "tell Mira plan.md: it is wrong" attaches nothing. */
export const BARE_FILE: RegExp = pattern`^ ${FILE}(?: as an attachment)?(?=$|[.。]$|,? (?:saying|and|cc)\b| ?[:：])`;

export const pathOf = (file: string): string => unquote(file) ?? file;

function readExtra(text: string, { people }: Request): [field: string, value: unknown, rest: string] | null {
  const copy = COPY.exec(text);
  const { found, rest } = peopleAt(copy ? text.slice(copy[0].length) : "", people);
  if (found.some(({ known, name }) => known || !/^\p{Ll}/u.test(name)))
    return [copy!.groups!.cc ? "cc" : "bcc", namesOf(found), rest];
  const file = ATTACHED.map((shape) => shape.exec(text)).find(Boolean);
  return file ? ["attachments", pathOf(file.groups!.file!), text.slice(file[0].length)] : null;
}

/** A second file or list would replace the first, so it stays among the words, where the user sees it. */
export function readExtras(
  text: string,
  request: Request,
  extras: Input = {},
): { extras: Input; rest: string } {
  const [field, value, rest] = readExtra(text, request) ?? [];
  return !field || field in extras
    ? { extras, rest: text }
    : readExtras(rest!, request, { ...extras, [field]: value });
}
