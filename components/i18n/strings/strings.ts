import type { Locale } from "@/lib/platform/i18n";

/** ICU messages by area and key. Each is a pair, so one that lacks its translation does not compile. */
export type Strings = Record<string, Record<string, [english: string, chinese: string]>>;

export function inLanguage(catalog: Strings, locale: Locale): Record<string, Record<string, string>> {
  const column = locale === "en" ? 0 : 1;
  const areas = Object.entries(catalog).map(
    ([area, strings]) =>
      [area, Object.fromEntries(Object.entries(strings).map(([key, pair]) => [key, pair[column]]))] as const,
  );
  return Object.fromEntries(areas);
}
