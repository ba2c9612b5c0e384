import { z } from "zod";
import { formatDay, formatTime, formatWhen } from "@/lib/platform/dates/format";
import { resolveDate } from "@/lib/platform/dates/resolve";
import { endOfDay, toInstant } from "@/lib/platform/dates/zone";
import { AppError, invalid } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import { defineTool, type Tool } from "@/lib/tools/define";
import { pageInfo, pageInput, pageWindow, renderList } from "@/lib/tools/paging";
import { agendaSchema, type CalendarEvent, toEvent } from "./event";

const MAX_OCCURRENCES = 100_000;

function describe({ title, start, end, all_day, location, attendees }: CalendarEvent): string {
  const endsSameDay = start.slice(0, 10) === end.slice(0, 10);
  const until = endsSameDay ? (all_day ? "" : `-${formatTime(end)}`) : ` to ${formatWhen(end, "en")}`;
  const people = attendees.length > 0 && `with ${attendees.map(({ name }) => name).join(", ")}`;
  const when = `${formatWhen(start, "en")}${until}${all_day ? ", all day" : ""}`;
  return `- ${[when, title, location, people].filter(Boolean).join(" | ")}`;
}

export const queryCalendar: Tool = defineTool({
  name: "query_calendar",
  description:
    "List the user's calendar events on a day or in a range of days. Use it for schedules, meetings and free time.",
  title: { en: "Check the calendar", zh: "查询日程" },
  activity: { en: "Checking your calendar…", zh: "正在查看日程…" },
  examples: [{ start_date: "next week" }, { start_date: "2027-03-01", end_date: "2027-03-05" }],
  tags: ["calendar"],
  category: "read",
  permission: "auto",
  retry: { retries: 3, backoff: "exponential" },
  input: z.strictObject({
    start_date: z
      .string()
      .describe('Copy the user\'s words, such as "next week" or "下周三". Do not work out the date'),
    end_date: z.string().optional().describe("Only if the user names a last day"),
    calendar_id: z.string().optional(),
    ...pageInput,
  }),
  output: agendaSchema,
  form: { start_date: { en: "Day or period", zh: "日期或时间段" }, end_date: { en: "Until", zh: "截至" } },
  forPrograms: ["calendar_id", "limit", "cursor"],

  async run({ start_date, end_date, calendar_id = "primary", ...page }, { db, user, now }) {
    const { timeZone } = user;
    const start = resolveDate(start_date, { now, timeZone }, "start_date");
    const end = end_date ? resolveDate(end_date, { now, timeZone }, "end_date") : start;
    const [from, to] = [start.from.slice(0, 10), end.to.slice(0, 10)];
    if (to < from) {
      throw invalid("end_date", {
        en: `end_date (${to}) is before start_date (${from}). Swap them, or leave out end_date for one day or period.`,
        zh: `结束日期（${to}）早于开始日期（${from}）。请对调两者，或只填开始日期。`,
      });
    }
    if (calendar_id !== "primary") {
      const text = {
        en: `You have no calendar ${quote(calendar_id)}. Use "primary", or leave calendar_id out.`,
        zh: `没有日历 ${quote(calendar_id)}。请使用 "primary"，或不填 calendar_id。`,
      };
      throw new AppError("RESOURCE_NOT_FOUND", text, { field: "calendar_id" });
    }

    const opens = toInstant(from, timeZone);
    const closes = endOfDay(to, timeZone);
    const rows = await db.event.findMany({
      where: {
        OR: [
          { ownerId: user.id, endAt: { gt: opens }, startAt: { lt: closes } },
          // One that takes no time, at midnight.
          { ownerId: user.id, endAt: opens, startAt: opens },
          { ownerId: user.id, endDay: { gte: from }, startDay: { lte: to } },
        ],
      },
      orderBy: { id: "asc" },
      take: MAX_OCCURRENCES + 1,
    });
    if (rows.length > MAX_OCCURRENCES) {
      throw new AppError("LIMIT_EXCEEDED", {
        en: "That range holds more than 100,000 events. Ask for fewer days.",
        zh: "该范围内的日程超过 100,000 个，请缩小范围。",
      });
    }
    // By instant, since local times repeat when the clocks go back. An all-day event leads its day.
    const sorted = rows
      .map((row) => ({ row, at: row.startAt?.getTime() ?? toInstant(row.startDay!, timeZone).getTime() - 1 }))
      .sort((a, b) => a.at - b.at);
    const { skip, take } = pageWindow(page);
    const events = sorted.slice(skip, skip + take).map(({ row }) => toEvent(row, timeZone));
    return { from, to, events, ...pageInfo(page, rows.length) };
  },

  holdsOutsideText: ({ events }) => events.length > 0,

  render({ from, to, events, total }, room) {
    const days = from === to ? formatDay(from, "en") : `${formatDay(from, "en")} to ${formatDay(to, "en")}`;
    if (total === 0) return `No events: ${days} is free.`;
    return `Events, ${days}:\n${renderList(events.map(describe), total, room)}`;
  },
});
