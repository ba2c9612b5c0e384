import fc from "fast-check";
import { expect, test } from "vitest";
import { readTimetable } from "@/lib/platform/dates/read-timetable";
import { describeTimetable, nextTimes } from "@/lib/platform/dates/timetable";
import { withOffset } from "@/lib/platform/dates/zone";

// A Saturday, the day before the clocks go forward.
const context = { now: new Date("2027-03-13T14:00:00Z"), timeZone: "America/New_York", workStart: "09:00" };

test.each([
  ["Every Friday at four", "03-19T16:00 03-26T16:00"],
  ["每周五下午四点", "03-19T16:00 03-26T16:00"],
  ["every Friday afternoon", "03-19T14:00 03-26T14:00"],
  ["every weekday at 9:00 and 17:30", "03-15T09:00 03-15T17:30"],
  ["每天7点", "03-14T07:00 03-15T07:00"],
  ["daily at 8 for 2 times", "03-14T08:00 03-15T08:00"],
  ["从下周一开始每天9点", "03-15T09:00 03-16T09:00"],
  ["every other Monday at 10 starting Mar 22", "03-22T10:00 04-05T10:00"],
  ["every Friday at 3pm until March 20", "03-19T15:00"],
  ["monthly on the 31st", "03-31T09:00 04-30T09:00"],
  ["每半小时", "03-13T09:30 03-13T10:00"],
  ["0  9 * * mon-fri", "03-15T09:00 03-16T09:00"],
  ["0 9 1 4 *", "04-01T09:00 04-01T09:00"],
  ["in 20 minutes", "03-13T09:20"],
])("%s", (text, times) => {
  const timetable = readTimetable(text, context);
  const next = nextTimes(timetable, context.now, 2);
  expect(next.map((at) => withOffset(at, context.timeZone).slice(5, 16)).join(" ")).toBe(times);
  expect(describeTimetable(timetable, "zh")).toMatch(/\p{Script=Han}/u);
});

test.each([
  ["every 7 minutes", "evenly"],
  ["0 0 30 2 *", "never comes"],
  ["yesterday", "in the past"],
  ["61 * * * *", "Could not read"],
  ["* * * * * *", "five cron fields"],
  ["every day at 9 and whenever", "Could not read"],
])("%s is refused", (text, cause) => {
  expect(() => readTimetable(text, context)).toThrow(cause);
});

const CHANGES = fc.constantFrom(
  ["America/New_York", "2027-03-14"],
  ["America/New_York", "2027-11-07"],
  ["Europe/Berlin", "2027-03-28"],
  ["Europe/Berlin", "2027-10-31"],
  ["Australia/Lord_Howe", "2027-10-03"],
  ["Australia/Lord_Howe", "2027-04-04"],
  ["America/Santiago", "2027-09-05"],
);

test("across a change of the clocks, a daily time comes once a day and a quarter-hourly one every 15 minutes", () => {
  fc.assert(
    fc.property(CHANGES, fc.nat(3), fc.nat(59), ([zone, day], hour, minute) => {
      const from = new Date(Date.parse(day) - 2 * 86_400_000);
      const dates = nextTimes({ zone, cron: `${minute} ${hour} * * *` }, from, 5).map((at) =>
        Date.parse(withOffset(at, zone).slice(0, 10)),
      );
      expect(dates.slice(1).map((date, index) => date - dates[index]!)).toEqual(Array(4).fill(86_400_000));
    }),
    { seed: 1, numRuns: 60 },
  );
  fc.assert(
    fc.property(CHANGES, ([zone, day]) => {
      const times = nextTimes({ zone, cron: "*/15 * * * *" }, new Date(Date.parse(day) - 12 * 3600_000), 96);
      expect(new Set(times.slice(1).map((at, index) => at.getTime() - times[index]!.getTime()))).toEqual(
        new Set([900_000]),
      );
    }),
    { seed: 1, numRuns: 14 },
  );
});
