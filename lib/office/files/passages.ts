import { cut, storable } from "@/lib/platform/validate";
import type { Location } from "./location";
import type { Section } from "./reading/outline";

export interface Passage {
  start: number;
  location: Location;
  text: string;
}

const MAX_LENGTH = 2500;

/** The first passage of a text. It ends with the last paragraph, line, sentence or word that fits. */
function firstPassage(text: string): string {
  if (text.length <= MAX_LENGTH) return text;
  const window = cut(text, MAX_LENGTH);
  for (const mark of ["\n\n", "\n\r\n", "\n", "。", ". ", " "]) {
    const index = window.lastIndexOf(mark);
    if (index > MAX_LENGTH / 2) return window.slice(0, index + mark.length);
  }
  return window;
}

/** Joined again, the passages are the text. */
export function* splitIntoPassages(sections: Section[]): Generator<Passage> {
  let [start, line] = [0, 1];
  for (const section of sections) {
    for (let rest = section.text; rest;) {
      const text = storable(firstPassage(rest));
      yield { start, location: storable(section.location ?? `line:${line}`) as Location, text };
      line += text.split("\n").length - 1;
      start += text.length;
      rest = rest.slice(text.length);
    }
  }
}
