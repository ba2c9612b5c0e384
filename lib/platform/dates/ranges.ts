import { isBefore, isRecurring, occurrence, settle } from "./periods";
import type { Cycle, Day, Days, Recurring, When } from "./periods";

/** "The 28th to the 3rd" runs into the next month; "the 12th to the 3rd" is more likely a slip. */
const LONGEST_MONTH_WRAP_DAYS = 15;

function mayWrap(cycle: Cycle, { from, to }: Days): boolean {
  if (cycle === "month") return from.until(to).days <= LONGEST_MONTH_WRAP_DAYS;
  return cycle === "week" || from.month !== to.month;
}

/** Joins known days to an end that recurs after them (step 1) or before them (step -1). May come out reversed. */
export function extend(known: Days, other: Recurring, step: 1 | -1): Days | null {
  const [near, wrapped] = [0, step].map((offset) => {
    const days = occurrence(other, known.from, offset);
    return days && (step > 0 ? { from: known.from, to: days.to } : { from: days.from, to: known.to });
  });
  if (!near || !isBefore(near.to, near.from)) return near ?? null;
  return wrapped && mayWrap(other.cycle, wrapped) ? wrapped : near;
}

/** "A to B", where an end that leaves out its week, month or year takes it from the other. */
export function joinRange(first: When, last: When, today: Day): When | null {
  if (isRecurring(first) && isRecurring(last) && first.cycle === last.cycle) {
    const inCycle = (start: Day): Days | null => {
      const days = first.inCycle(start);
      return days && extend(days, last, 1);
    };
    return { cycle: first.cycle, needsMonth: first.needsMonth && last.needsMonth, inCycle };
  }
  const [from, to] = [settle(first, today), settle(last, today)];
  if (!from || !to) return null;
  if (isRecurring(last) && !(isRecurring(first) && first.cycle === "month")) {
    return extend(from, last, 1);
  }
  if (isRecurring(first) && (first.cycle !== "week" || isBefore(to.to, from.from)))
    return extend(to, first, -1);
  return { from: from.from, to: to.to };
}
