// How a step names earlier output: "$as.field" as a whole value, or "{{$as.field}}" inside text. The browser imports this file.

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_-]*`;
const SEGMENT = String.raw`\.([\p{L}\p{N}_-]+|\*)|\[(?:(\d+|\*)|"([^"\n]{0,300})"|'([^'\n]{0,300})')\]`;
/** The source of a pattern for a reference after its dollar sign. */
export const PATH: string = `${NAME}(?:${SEGMENT.replace(/\((?!\?)/g, "(?:")})*`;

const ONLY_NAME = new RegExp(`^${NAME}$`, "u");
const ROOT = new RegExp(NAME, "u");
const SEGMENTS = new RegExp(SEGMENT, "gu");
const WHOLE = new RegExp(String.raw`^(\$+)(${PATH})$`, "u");
const IN_TEXT = new RegExp(String.raw`\{\{ ?(\$+)(${PATH}) ?\}\}`, "gu");
const BRACED = new RegExp(String.raw`(["']?)\{\{ ?(\$${PATH}) ?\}\}\1`, "gu");

export interface Reference {
  /** As it was written, with its dollar sign. */
  text: string;
  root: string;
  path: string[];
}

/** The names that a step can use. */
export interface Names {
  has(name: string): boolean;
}

export function isName(text: string): boolean {
  return ONLY_NAME.test(text);
}

/** For a condition or a loop's list, where authors write the braces out of habit. */
export function withoutBraces(text: string): string {
  return text.replace(BRACED, "$2");
}

export function toReference(text: string): Reference {
  const root = ROOT.exec(text)![0];
  const path = [...text.slice(1 + root.length).matchAll(SEGMENTS)].map(([, ...forms]) => forms.join(""));
  return { text, root, path };
}

export function writeReference(root: string, path: string[]): string {
  const segments = path.map((key) => (/^([\p{L}\p{N}_-]+|\*)$/u.test(key) ? `.${key}` : `["${key}"]`));
  return `$${root}${segments.join("")}`;
}

export function mapStrings(
  value: unknown,
  change: (text: string) => unknown,
  changeKey: (key: string) => string = (key) => key,
): unknown {
  if (typeof value === "string") return change(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change, changeKey));
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [changeKey(key), mapStrings(item, change, changeKey)]),
  );
}

export interface Filler {
  whole(reference: Reference): unknown;
  /** `isAlone` if nothing else is on its line. */
  inText(reference: Reference, isAlone: boolean): string;
}

/** One pass over what the author wrote, so nothing that a reference brings in is looked at again. A doubled dollar sign is a plain one. */
export function fill(written: unknown, names: Names, filler: Filler): unknown {
  return mapStrings(written, (text) => {
    const [, dollars, path] = WHOLE.exec(text) ?? [];
    // "$USD" is text, but "$typo.field" is a reference that will be refused.
    if (path && (!isName(path) || names.has(path)))
      return dollars === "$" ? filler.whole(toReference(text)) : text.slice(1);
    return text.replace(IN_TEXT, (match, dollars: string, path: string, at: number) => {
      if (dollars !== "$") return match.replace("$", "");
      const isAlone = [text[at - 1], text[at + match.length]].every((next) => !next || /[\r\n]/.test(next));
      return filler.inText(toReference(`$${path}`), isAlone);
    });
  });
}

export function referencesIn(written: unknown, names: Names): Reference[] {
  const found: Reference[] = [];
  const note = (reference: Reference) => String(found.push(reference));
  fill(written, names, { whole: note, inText: note });
  return found;
}

/** Makes a value come through `fill` as it is. */
export function escapeReferences(value: unknown, names: Names): unknown {
  return mapStrings(value, (text) => {
    const path = WHOLE.exec(text)?.[2];
    if (path && (!isName(path) || names.has(path))) return `$${text}`;
    return text.replace(IN_TEXT, (match) => match.replace("$", "$$$$"));
  });
}

/** The first stretch of plain text that looks as if it was meant for a reference. */
export function strayReference(written: unknown, names: Names): string | undefined {
  // What has a doubled dollar sign was meant as text.
  const unescaped = mapStrings(written, (text) => text.replace(/\$\$+/g, "-"));
  const text = JSON.stringify(fill(unescaped, names, { whole: () => null, inText: () => " " }));
  const loose = new RegExp(String.raw`(?:\$\{?|\{\{ ?)(${NAME})(?:\.[\p{L}\p{N}_]+)+`, "gu");
  const [match, root] = [...text.matchAll(loose)].find(([, root]) => names.has(root!)) ?? [];
  return match?.slice(match.indexOf(root!));
}
