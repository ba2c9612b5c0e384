import { z } from "zod";
import type { Event as EventRow } from "@/lib/platform/db/generated/client";
import { withOffset } from "@/lib/platform/dates/zone";
import { pageOutput } from "@/lib/tools/paging";
import { type Person, personSchema } from "../people/person";

const eventSchema = z.object({
  id: z.string(),
  title: z.string(),
  start: z.string(),
  end: z.string().describe("For an all-day event, its last day"),
  all_day: z.boolean(),
  attendees: z.array(personSchema),
  location: z.string().nullable(),
  join_url: z.string().nullable(),
  sample: z.boolean(),
});
export type CalendarEvent = z.infer<typeof eventSchema>;

export const agendaSchema = z.object({
  from: z.string(),
  to: z.string(),
  events: z.array(eventSchema),
  ...pageOutput,
});
export type Agenda = z.infer<typeof agendaSchema>;

export function toEvent(row: EventRow, timeZone: string): CalendarEvent {
  return {
    id: row.id,
    title: row.title,
    start: row.startDay ?? withOffset(row.startAt!, timeZone),
    end: row.endDay ?? withOffset(row.endAt!, timeZone),
    all_day: row.startDay !== null,
    attendees: row.attendees as unknown as Person[],
    location: row.location,
    join_url: row.joinUrl,
    sample: row.sample,
  };
}
