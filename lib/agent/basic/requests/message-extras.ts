// What may stand between a message's recipients and its words: copies, and a file.
import { firstMatch, fragment, PAUSE, pattern, unquote } from "./patterns";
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

export function readExtras(text: string, request: Request): { extras: Input; rest: string } {
  const copy = COPY.exec(text);
  const { found, rest } = peopleAt(copy ? text.slice(copy[0].length) : "", request.people);
  const andMore = (extra: Input, after: string) => {
    const more = readExtras(after, request);
    // A second file or list would replace the first, so it stays among the words, where the user sees it.
    return Object.keys(extra)[0]! in more.extras
      ? { extras: extra, rest: after }
      : { extras: { ...extra, ...more.extras }, rest: more.rest };
  };
  if (found.some(({ known, name }) => known || !/^\p{Ll}/u.test(name)))
    return andMore({ [copy!.groups!.cc ? "cc" : "bcc"]: namesOf(found) }, rest);
  const shape = ATTACHED.find((shape) => shape.test(text));
  if (!shape) return { extras: {}, rest: text };
  return andMore({ attachments: pathOf(firstMatch(text, [shape])!.file!) }, text.replace(shape, ""));
}
