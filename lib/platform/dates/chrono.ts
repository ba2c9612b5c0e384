import { strict as english } from "chrono-node/en";
import { strict as chinese } from "chrono-node/zh/hans";

/**
 * chrono counts in the server's zone, so it is asked only what was written, never what that comes to today.
 * The reference is in a leap year, on a day when no zone changed its clocks.
 */
const REFERENCE = new Date(2004, 1, 4, 12);

type Field = "year" | "month" | "day" | "hour" | "minute" | "meridiem";

/** The fields that a numeric date or a clock time states; null unless chrono reads all of the text. */
export function writtenFields(text: string): Partial<Record<Field, number>> | null {
  const [result] = (text.includes("点") ? chinese : english).parse(text, REFERENCE);
  if (result?.text !== text || result.end) return null;
  const stated = (["year", "month", "day", "hour", "minute", "meridiem"] as const).filter((field) =>
    result.start.isCertain(field),
  );
  return Object.fromEntries(stated.map((field) => [field, result.start.get(field)]));
}
