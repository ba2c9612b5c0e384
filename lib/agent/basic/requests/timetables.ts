import { hasTime } from "@/lib/platform/dates/format";
import { readTimetable } from "@/lib/platform/dates/read-timetable";
import type { Timetable } from "@/lib/platform/dates/timetable";
import { isAppError } from "@/lib/platform/errors";
import { spanOf } from "./dates";
import type { RequestContext } from "./types";

/** Stands in for the start of work, so that a timetable shows whether its words named a time of their own. */
const NO_TIME = "03:07";

/** The timetable that the whole of `text` names. */
export function timetableOf(text: string, context: RequestContext): Timetable | undefined {
  try {
    return readTimetable(text, { ...context, workStart: NO_TIME });
  } catch (error) {
    if (isAppError(error)) return undefined;
    throw error;
  }
}

/** "At three" and "every hour" do. "Friday" and "every Monday" do not. */
export function namesClockTime(text: string, context: RequestContext): boolean {
  const timetable = timetableOf(text, context);
  if (!timetable || "cron" in timetable) return Boolean(timetable);
  if ("times" in timetable) return !timetable.times.includes(NO_TIME);
  const { from, to } = spanOf(text, context)!;
  return from === to && hasTime(from);
}
