// Data may hold anything. These keep it from moving the cursor, hiding itself or passing for a line of ours.
import { codeOf, hiddenIn } from "@/components/ui/hidden-characters";

/** Control and invisible characters become their codes. Line breaks and tabs stay. */
export function plain(text: string): string {
  if (/^[ -~\n\t]*$/.test(text)) return text;
  let shown = "";
  let end = 0;
  for (const { 0: character, index } of hiddenIn(text)) {
    shown += `${text.slice(end, index)}<${codeOf(character)}>`;
    end = index + character.length;
  }
  return (shown + text.slice(end)).replaceAll("\r\n", "\n");
}

export function plainLine(text: string): string {
  return plain(text).replace(/[\n\t]+/g, " ");
}

/** The same value to a parser, with the controls that JSON lets through escaped as well. */
export function plainJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
