import type { Locale } from "../i18n";

// These read the wall clock that a value spells out ("2027-01-08" or "2027-01-08T15:00:00+08:00")
// and convert nothing, so the server and any browser print the same.

const WEEKDAYS = { en: ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"], zh: [..."日一二三四五六"] };
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

export function hasTime(value: string): boolean {
  return value.length > 10;
}

export function formatTime(value: string): string {
  return value.slice(11, 16);
}

/** "Fri 8 Jan 2027". The year is left out if it is that of `today`. */
export function formatDay(value: string, locale: Locale, today?: string): string {
  const date = new Date(`${value.slice(0, 10)}T00:00Z`);
  const weekday = WEEKDAYS[locale][date.getUTCDay()];
  const year = today?.startsWith(value.slice(0, 4)) ? undefined : date.getUTCFullYear();
  return locale === "zh"
    ? `${year ? `${year}年` : ""}${date.getUTCMonth() + 1}月${date.getUTCDate()}日 周${weekday}`
    : `${weekday} ${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]}${year ? ` ${year}` : ""}`;
}

/** A day, with its time if it has one. */
export function formatWhen(value: string, locale: Locale, today?: string): string {
  const day = formatDay(value, locale, today);
  return hasTime(value) ? `${day}${locale === "zh" ? " " : ", "}${formatTime(value)}` : day;
}
