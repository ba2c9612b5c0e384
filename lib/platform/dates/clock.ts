import { writtenFields } from "./chrono";
import { compileRules } from "./rules";

export const HALF_DAY = 12 * 60;
export const FULL_DAY = 24 * 60;

/** What a time may mean, in minutes from the start of its day. The likeliest comes first. */
export type Readings = readonly [number, ...number[]];

const LAST_AFTERNOON_HOUR = 7;
/** The twelve hours in which each part of the day puts a time: one at night is past midnight. */
const DAY_PART_STARTS: Record<string, number> = {
  morning: 0,
  midday: 6,
  afternoon: 12,
  evening: 13,
  night: 17,
};

function written(text: string, dayPart: string | undefined): Readings | null {
  const { hour, minute = 0 } = writtenFields(text) ?? {};
  if (hour === undefined) return null;
  const minutes = hour * 60 + minute;
  const start = (DAY_PART_STARTS[dayPart ?? ""] ?? NaN) * 60;
  const hasMeridiem = text.endsWith("m");
  if (!Number.isNaN(start)) {
    const placed = start + ((minutes - start + FULL_DAY) % HALF_DAY);
    const agrees = placed % FULL_DAY === minutes;
    return agrees || (!hasMeridiem && hour <= 12) ? [placed] : null;
  }
  if (hasMeridiem || hour > 12 || text.startsWith("0")) return [minutes];
  if (hour === 12) return [minutes, minutes - HALF_DAY];
  return hour <= LAST_AFTERNOON_HOUR ? [minutes + HALF_DAY, minutes] : [minutes, minutes + HALF_DAY];
}

function moved(readings: Readings | null, minutes: number): Readings | null {
  if (!readings || Math.abs(minutes) >= 60) return null;
  const [likeliest, ...others] = readings;
  return [likeliest + minutes, ...others.map((other) => other + minutes)];
}

export const readClock: (phrase: string, dayPart: string | undefined) => Readings | null = compileRules<
  string | undefined,
  Readings
>([
  ["24(?::00|点)", () => [FULL_DAY]],
  [String.raw`(\d\d?点\S*)`, (dayPart, text) => written(text, dayPart)],
  [
    String.raw`(\d\d?)(:\d\d)?(?: oclock)?( [ap]m)?`,
    (dayPart, hour, minute, meridiem) => written(`${hour}${minute || ":00"}${meridiem}`, dayPart),
  ],
  [
    String.raw`(\d\d?) (?:minute )?past (.+)`,
    (dayPart, minutes, hour) => moved(readClock(hour, dayPart), +minutes),
  ],
  [String.raw`(\d\d?) minute to (.+)`, (dayPart, minutes, hour) => moved(readClock(hour, dayPart), -minutes)],
]);
