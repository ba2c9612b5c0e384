import { z } from "zod";
import { describeTimetable } from "@/lib/platform/dates/timetable";
import { defineTool, type Tool } from "@/lib/tools/define";
import { replaceSchedule, requireSchedule, SCHEDULE_WORDS } from "./schedule";
import { scheduleChoices } from "./update-schedule";
import { listSchedules } from "./view";

export const deleteSchedule: Tool = defineTool({
  name: "delete_schedule",
  description: "Delete a schedule.",
  title: { en: "Delete a schedule", zh: "删除定时计划" },
  activity: { en: "Deleting the schedule…", zh: "正在删除定时计划…" },
  examples: [{ id: "k3x9w2m7p4qa" }],
  tags: ["workflows"],
  category: "write",
  permission: "auto",
  input: z.strictObject({ id: z.string().max(100) }),
  output: z.object({ id: z.string() }),
  form: { id: { ...SCHEDULE_WORDS.schedule, only: true, choices: scheduleChoices } },

  async prepare({ id }, context) {
    const schedule = await requireSchedule(context, id);
    const { name, outside_text: isOutside } = (await listSchedules(context, id))[0]!;
    return { plan: { schedule, name, isOutside }, isPrivate: false };
  },

  preview: ({ schedule, name }, { locale }) => ({
    title: { en: "Delete schedule", zh: "删除定时计划" }[locale],
    verb: { en: "Delete", zh: "删除" }[locale],
    fields: [
      { label: SCHEDULE_WORDS.schedule[locale], value: name },
      { label: SCHEDULE_WORDS.when[locale], value: describeTimetable(schedule.timetable, locale) },
    ],
  }),

  async run({ schedule }, context) {
    await replaceSchedule(context, schedule, null);
    return { id: schedule.id };
  },

  undoRestarts: ({ schedule }) => !schedule.pausedBecause,
  undo: ({ schedule }, context) => replaceSchedule(context, null, schedule),
  planHoldsOutsideText: ({ isOutside }) => isOutside,
  render: () => "The schedule is deleted. Its workflow, if it has one, is kept.",
});
