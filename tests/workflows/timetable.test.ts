import fc from "fast-check";
import { expect, test } from "vitest";
import { readTimetable } from "@/lib/platform/dates/read-timetable";
import { findRepeat } from "@/lib/platform/dates/repeat-find";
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
  ["tomorrow afternoon", "03-14T14:00"],
  ["nightly at 10", "03-13T22:00 03-14T22:00"],
  ["每天七点半", "03-14T07:30 03-15T07:30"],
  ["每天7点15分", "03-14T07:15 03-15T07:15"],
  ["每天晚上8点和10点", "03-13T20:00 03-13T22:00"],
  ["every day at 7 and 9 pm", "03-13T19:00 03-13T21:00"],
  ["every fortnight on Monday", "03-15T09:00 03-29T09:00"],
  ["every Sunday evening at 6", "03-14T18:00 03-21T18:00"],
  ["every day starting tomorrow at 8", "03-14T08:00 03-15T08:00"],
  ["every morning and evening", "03-13T18:00 03-14T09:00"],
  ["every day starting tomorrow afternoon", "03-14T14:00 03-15T14:00"],
  ["Mon-Fri 9am", "03-15T09:00 03-16T09:00"],
  ["每周一到周五早上9点", "03-15T09:00 03-16T09:00"],
  ["每隔十二小时", "03-13T12:00 03-14T00:00"],
])("%s", (text, times) => {
  const timetable = readTimetable(text, context);
  const next = nextTimes(timetable, context.now, 2);
  expect(next.map((at) => withOffset(at, context.timeZone).slice(5, 16)).join(" ")).toBe(times);
  expect(describeTimetable(timetable, "zh")).toMatch(/\p{Script=Han}/u);
});

test.each([
  ["every 7 minutes", "evenly"],
  ["每周五晚上12点", "of the next"],
  ["every day at 9 from Monday to Friday", "Could not read"],
  ["0 0 30 2 *", "never comes"],
  ["yesterday", "in the past"],
  ["61 * * * *", "Could not read"],
  ["* * * * * *", "five cron fields"],
  ["every day at 9 and whenever", "Could not read"],
])("%s is refused", (text, cause) => {
  expect(() => readTimetable(text, context)).toThrow(cause);
});

test("an hour inside a repetition is not a day of the month, for tasks and events either", () => {
  expect(findRepeat("stand-up daily at 8 for 2 weeks", context)?.rule).toBe("FREQ=DAILY;COUNT=14");
  expect(findRepeat("pay rent every month at 9 on the 5th", context)?.rest).toContain("at 9");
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
