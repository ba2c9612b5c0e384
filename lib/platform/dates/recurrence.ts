// Repetition on the wall clock. A "wall" is a local date and time, held as the milliseconds that it would be in UTC.
import { RRuleTemporal } from "rrule-temporal";

export { DAY_MS } from "./zone";

/** YYYY-MM-DD or YYYY-MM-DDTHH:mm[:ss]. */
export function toWall(local: string): number {
  return Date.parse(`${local.length > 10 ? local.slice(0, 19) : `${local}T00:00`}Z`);
}

/** YYYY-MM-DDTHH:mm:ss. */
export function fromWall(wall: number): string {
  return new Date(wall).toISOString().slice(0, 19);
}

/** `rule` is the value of an RRULE. Its methods throw rather than work through more than about 100,000 periods. */
export function recurrence(rule: string, start: number): RRuleTemporal {
  return new RRuleTemporal({
    rruleString: `DTSTART:${fromWall(start).replace(/[-:]/g, "")}Z\nRRULE:${rule}`,
    maxIterations: 110_000,
    maxCandidateEvaluations: 300_000,
  });
}
