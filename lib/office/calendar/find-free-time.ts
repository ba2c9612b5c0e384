import { z } from "zod";
import { hasTime } from "@/lib/platform/dates/format";
import { DAY_MS } from "@/lib/platform/dates/recurrence";
import { toInstant, withOffset } from "@/lib/platform/dates/zone";
import { AppError } from "@/lib/platform/errors";
import { defineTool, type Tool, type ToolContext } from "@/lib/tools/define";
import { pageInfo, pageInput, pageOutput, pageWindow, renderList } from "@/lib/tools/paging";
import { findPerson, peopleChoices, peopleInput } from "../people/directory";
import { type Person, personSchema, toPerson } from "../people/person";
import { describeTimes } from "./event";
import { availabilityOf, overlapOf, type Stretch } from "./free-time";
import { type Period, periodOrOnward } from "./period";

const MOST_DAYS = 93;
const USUAL_DAYS = 7;
const USUAL_PAGE = 20;
const QUARTER_HOUR_MS = 15 * 60_000;

const freeTimeSchema = z.object({
  from: z.string(),
  to: z.string(),
  duration_minutes: z.number(),
  slots: z
    .array(z.object({ start: z.string(), end: z.string() }))
    .describe("Whole free stretches, each at least as long as asked"),
  checked: z.array(personSchema),
  unseen: z
    .array(personSchema)
    .describe("People whose calendar could not be seen, or not all of it. They may be busy in any slot"),
  notes: z.array(z.string()),
  ...pageOutput,
});
export type FreeTime = z.infer<typeof freeTimeSchema>;

/** Time that has passed is not free, unless the whole period has and so was asked about on purpose. */
function stretchOf({ opens, closes, exact, timeZone }: Period, { now }: ToolContext): Stretch {
  if (closes - opens > MOST_DAYS * DAY_MS) {
    const text = {
      en: `Free time is found for at most ${MOST_DAYS} days at once. Ask for fewer.`,
      zh: `一次最多查找 ${MOST_DAYS} 天的空闲时间，请缩小范围。`,
    };
    throw new AppError("LIMIT_EXCEEDED", text, { field: "start_date" });
  }
  const start = hasTime(exact.from) ? toInstant(exact.from, timeZone).getTime() : opens;
  const end = hasTime(exact.to) && exact.to > exact.from ? toInstant(exact.to, timeZone).getTime() : closes;
  const soonest = Math.ceil(now.getTime() / QUARTER_HOUR_MS) * QUARTER_HOUR_MS;
  return { start: closes > now.getTime() ? Math.max(start, soonest) : start, end };
}

const names = (people: Person[]) => people.map(({ name }) => name).join(", ");

export const findFreeTime: Tool = defineTool({
  name: "find_free_time",
  description: "Find when the user, and any people, are free.",
  title: { en: "Find a free time", zh: "查找空闲时间" },
  activity: { en: "Looking for a free time…", zh: "正在查找空闲时间…" },
  examples: [{ people: ["Mira", "Omar"], start_date: "next week", duration_minutes: 60 }],
  tags: ["calendar"],
  category: "read",
  permission: "auto",
  retry: { retries: 3, backoff: "exponential" },
  input: z.strictObject({
    people: peopleInput.optional(),
    start_date: z.string().optional().describe("A day or period"),
    end_date: z.string().optional(),
    duration_minutes: z.int().min(5).max(1440).optional(),
    ...pageInput,
  }),
  output: freeTimeSchema,
  form: {
    people: { en: "With", zh: "参与人", choices: peopleChoices },
    start_date: { en: "Day or period", zh: "日期或时间段" },
    duration_minutes: { en: "Minutes", zh: "时长（分钟）" },
  },
  forPrograms: ["limit", "cursor"],

  async run(
    { people = [], start_date, end_date, duration_minutes = 30, limit = USUAL_PAGE, cursor },
    context,
  ) {
    const { db, user } = context;
    const period = periodOrOnward(start_date ?? "from today", end_date, context, USUAL_DAYS);
    const within = stretchOf(period, context);

    let free = [within];
    const [checked, unseen, notes] = [new Map<string, Person>(), new Map<string, Person>(), [] as string[]];
    for (const text of ["me", people].flat()) {
      const person = await findPerson(context, text, "people");
      if (checked.has(person.email)) continue;
      const availability = person.id ? await availabilityOf(db, person.id, within) : undefined;
      (!availability || availability.isOutOfDate ? unseen : checked).set(
        person.email || person.name,
        toPerson(person),
      );
      if (availability) free = overlapOf(free, availability.free);
      const year = availability?.yearWithoutHolidays;
      const note = {
        en: `${person.name}'s region has no holiday data for ${year} yet, so every usual working day was counted.`,
        zh: `${person.name} 所在地区尚无 ${year} 年的节假日数据，因此按平常的工作日计算。`,
      };
      if (year) notes.push(note[user.locale]);
    }

    const fitting = free.filter(({ start, end }) => end - start >= duration_minutes * 60_000);
    const { skip, take } = pageWindow({ limit, cursor });
    const local = (instant: number) => withOffset(new Date(instant), user.timeZone);
    return {
      ...{
        from: period.from,
        to: period.to,
        duration_minutes,
        notes,
        checked: [...checked.values()],
        unseen: [...unseen.values()],
      },
      slots: fitting
        .slice(skip, skip + take)
        .map(({ start, end }) => ({ start: local(start), end: local(end) })),
      ...pageInfo({ limit, cursor }, fitting.length),
    };
  },

  // A contact's name may have come from a file.
  holdsOutsideText: ({ unseen }) => unseen.length > 0,

  render: ({ from, to, slots, total, duration_minutes, checked, unseen, notes }, room) =>
    [
      ...(unseen.length > 0
        ? [
            `Cannot see the calendar of ${names(unseen)}, who may be busy at any of these times. Tell the user so.`,
          ]
        : []),
      ...notes,
      total === 0
        ? `No shared ${duration_minutes} minutes in working hours from ${from} to ${to}. Try other days, or a shorter time.`
        : `Free for ${names(checked) || "the user"}:\n${renderList(
            slots.map((slot) => `- ${describeTimes(slot, "en")}`),
            total,
            room - 600,
          )}`,
    ].join("\n"),
});
