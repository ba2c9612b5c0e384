// Where a passage is in its file. It is stored as "page:3", and put into words for whoever reads it.
import type { Locale, Text } from "@/lib/platform/i18n";

const WORDS = {
  page: (number) => ({ en: `Page ${number}`, zh: `第 ${number} 页` }),
  slide: (number) => ({ en: `Slide ${number}`, zh: `第 ${number} 张幻灯片` }),
  sheet: (name) => ({ en: name, zh: name }),
  heading: (text) => ({ en: text, zh: text }),
  line: (number) => ({ en: `Line ${number}`, zh: `第 ${number} 行` }),
} satisfies Record<string, (value: string) => Text>;

type Kind = keyof typeof WORDS;
export type Location = `${Kind}:${string}`;

export function describeLocation(location: string, locale: Locale): string {
  const colon = location.indexOf(":");
  return WORDS[location.slice(0, colon) as Kind](location.slice(colon + 1))[locale];
}

/** The text shows its headings and sheets itself, but not these. */
export function isPageOrSlide(location: string): boolean {
  return /^(page|slide):/.test(location);
}
