import { z } from "zod";
import { defineTool, type Tool } from "@/lib/tools/define";
import { calendarSchema, calendarsOf, toCalendarInfo } from "./calendars";

const calendarListSchema = z.object({ calendars: z.array(calendarSchema) });
export type CalendarList = z.infer<typeof calendarListSchema>;

export const listCalendars: Tool = defineTool({
  name: "list_calendars",
  description: "List the user's calendars.",
  title: { en: "List calendars", zh: "查看日历列表" },
  activity: { en: "Looking at your calendars…", zh: "正在查看日历列表…" },
  examples: [{}],
  tags: ["calendar"],
  category: "read",
  rare: true,
  permission: "auto",
  retry: { retries: 3, backoff: "exponential" },
  input: z.strictObject({}),
  output: calendarListSchema,
  form: {},

  run: async (_input, { db, user }) => ({
    calendars: (await calendarsOf(db, user)).map((calendar) => toCalendarInfo(calendar, user)),
  }),

  // Any but the first may have been named by a file or a server.
  holdsOutsideText: ({ calendars }) => calendars.length > 1,

  render: ({ calendars }) =>
    calendars
      .map(({ id, name, kind, read_only, is_default, problem }) =>
        [`- [id ${id}] ${name}`, kind, read_only && "read-only", is_default && "new events go here", problem]
          .filter(Boolean)
          .join(" | "),
      )
      .join("\n"),
});
