// A passage's mark is made from where it is, so the page can tell a mark that a tool returned from one that was made up.
// The browser imports this file.

export interface Cited {
  path: string;
  offset: number;
}

/** As models write them: [#k3f9a], several in one bracket, or in Chinese brackets. */
export const CITATION: RegExp = /[ \u00a0]?[[【](#[a-z\d]{5}(?:[,;，、 ]+#[a-z\d]{5})*)[\]】]/g;

export function markOf({ path, offset }: Cited): string {
  let hash = offset;
  for (const character of path) hash = (hash * 131 + character.codePointAt(0)!) % 60_466_169;
  return `#${hash.toString(36).padStart(5, "0")}`;
}

export function marksIn(text: string): string[] {
  return [...text.matchAll(CITATION)].flatMap(([, marks]) => marks!.match(/#\w+/g)!);
}

/** For text that leaves the chat, where a mark would mean nothing. */
export function withoutCitations(text: string): string {
  return text.replace(CITATION, "");
}
