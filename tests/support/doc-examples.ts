import { readFileSync } from "node:fs";
import { join } from "node:path";

/** A page's fenced blocks in one language, in order. */
export function blocksOf(page: string, language: string) {
  const text = readFileSync(join(import.meta.dirname, "../../docs", page), "utf8");
  return [...text.matchAll(/^```(\w+)\n(.*?)^```$/gms)]
    .filter(([, of]) => of === language)
    .map(([, , code]) => code!);
}

/** What an example says that it prints, in comments that start with an arrow. */
export function promisedBy(code: string) {
  return [...code.matchAll(/(?:#|\/\/) → (.*)/g)].map(([, line]) => line!);
}
