// What each part of a mail is for, from its BODYSTRUCTURE alone.
import type { MessageStructureObject } from "imapflow";

export type Part = MessageStructureObject & { part: string };

/** One stretch of the body, in one or both forms. */
export interface Passage {
  plain: Part[];
  html: Part[];
}

export interface Layout {
  passages: Passage[];
  calendar?: Part;
  files: Part[];
  /** That of its first text. */
  charset?: string;
  /** A bounce or a read receipt. */
  isReport: boolean;
}

/** As it travels, so before base64 is decoded. */
export const MOST_PART_BYTES = 1024 * 1024;
const MOST_BODY_BYTES = 2 * MOST_PART_BYTES;
const MOST_TEXT_PARTS = 20;
const MOST_FILES = 200;

export function givenName({ dispositionParameters, parameters }: Part): string {
  return dispositionParameters?.filename || parameters?.name || "";
}

export function bytesToFetch({ size = 0 }: Part): number {
  return Math.min(size, MOST_PART_BYTES);
}

/** The parts whose content is stored with the message. */
export function textParts({ passages, calendar }: Layout): Part[] {
  return [...passages.flatMap(({ plain, html }) => [...plain, ...html]), ...(calendar ? [calendar] : [])];
}

const isCalendar = (part: Part) =>
  ["text/calendar", "application/ics"].includes(part.type) || /\.ics$/i.test(givenName(part));

export function layoutOf(root: MessageStructureObject): Layout {
  const layout: Layout = { passages: [], files: [], isReport: root.type === "multipart/report" };
  let [texts, bytes] = [0, 0];

  function visit(node: MessageStructureObject, shared?: Passage): void {
    if (node.type.startsWith("multipart/")) {
      const passage = shared ?? (node.type === "multipart/alternative" ? { plain: [], html: [] } : undefined);
      return node.childNodes?.forEach((child) => visit(child, passage));
    }
    const part = { ...node, part: node.part ?? "1" };
    const isInline = part.disposition !== "attachment" && !givenName(part);
    const form = part.type === "text/plain" ? "plain" : part.type === "text/html" ? "html" : null;
    if (form && isInline && texts < MOST_TEXT_PARTS && bytes < MOST_BODY_BYTES) {
      const passage = shared ?? { plain: [], html: [] };
      if (!layout.passages.includes(passage)) layout.passages.push(passage);
      passage[form].push(part);
      layout.charset ??= part.parameters?.charset;
      texts += 1;
      bytes += bytesToFetch(part);
      return;
    }
    if (!layout.calendar && isCalendar(part) && (part.size ?? 0) <= MOST_PART_BYTES) {
      layout.calendar = part;
      if (isInline) return;
    }
    // A third form of the same text, for a watch or for AMP.
    if (shared && isInline && part.type.startsWith("text/")) return;
    if (layout.files.length < MOST_FILES) layout.files.push(part);
  }

  visit(root);
  return layout;
}
