// The passages that tools have returned in a chat. Nothing else can be drawn as a source.
import { isToolPart, type MessagePart, type ToolPart } from "@/lib/agent/messages";
import { CITATION, type Cited, markOf, marksIn } from "@/lib/office/files/citations";
import type { FileText } from "@/lib/office/files/read-file";
import type { SearchResults } from "@/lib/office/files/search-documents";

export interface Source extends Cited {
  title: string;
  location: string;
}

export type Sources = ReadonlyMap<string, Source>;

function returnedBy({ type, output }: ToolPart): Source[] {
  if (!output?.ok) return [];
  if (type === "tool-search_documents") return (output.data as SearchResults).results;
  if (type !== "tool-read_file") return [];
  const { path, title, passages } = output.data as FileText;
  return passages.map((passage) => ({ ...passage, path, title }));
}

export function sourcesIn(parts: MessagePart[]): Sources {
  return new Map(
    parts
      .filter(isToolPart)
      .flatMap(returnedBy)
      .map((source) => [markOf(source), source]),
  );
}

/** Those that a reply's text cites, in the order of their numbers. */
export function citedIn(parts: MessagePart[], earlier: Sources): Sources {
  const marks = parts.flatMap((part) => (part.type === "text" ? marksIn(part.text) : []));
  const own = marks.length > 0 ? sourcesIn(parts) : earlier;
  return new Map(
    marks.flatMap((mark) => {
      const source = own.get(mark) ?? earlier.get(mark);
      return source ? [[mark, source]] : [];
    }),
  );
}

export function numberOf(mark: string, cited: Sources): number {
  return [...cited.keys()].indexOf(mark) + 1;
}

/** A reply as it is copied, with numbers for marks and the files listed below. */
export function withFootnotes(text: string, cited: Sources): string {
  const numbered = text.replace(CITATION, (found) =>
    marksIn(found)
      .map((mark) => (cited.has(mark) ? `[${numberOf(mark, cited)}]` : ""))
      .join(""),
  );
  const notes = [...cited.values()].map(({ path }, index) => `[${index + 1}] ${path}`);
  return [numbered, notes.join("\n")].filter(Boolean).join("\n\n");
}
