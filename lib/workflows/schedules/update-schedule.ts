import { z } from "zod";
import { readTimetable } from "@/lib/platform/dates/read-timetable";
import { invalid } from "@/lib/platform/errors";
import { type Choice, defineTool, type Tool, type ToolContext } from "@/lib/tools/define";
import type { Registry } from "@/lib/tools/registry";
import { findSaved } from "../library";
import { planSchedule, SCHEDULING, TASK_FORM, taskInput } from "./planning";
import { requireSchedule, SCHEDULE_WORDS, type Stored } from "./schedule";
import { listSchedules } from "./view";

export async function scheduleChoices(context: ToolContext): Promise<Choice[]> {
  return (await listSchedules(context)).map(({ id, name, when }) => ({
    value: id,
    label: `${name} · ${when}`,
  }));
}

export const updateSchedule = (registry: Registry): Tool =>
  defineTool({
    ...SCHEDULING,
    name: "update_schedule",
    description: "Move, pause or resume a schedule.",
    title: { en: "Change a schedule", zh: "修改定时计划" },
    activity: { en: "Changing the schedule…", zh: "正在修改定时计划…" },
    examples: [
      { id: "k3x9w2m7p4qa", when: "every Monday at 9" },
      { id: "k3x9w2m7p4qa", paused: true },
    ],
    input: z.strictObject({
      id: z.string().max(100),
      when: z.string().optional(),
      paused: z.boolean().optional(),
      ...taskInput,
    }),
    form: {
      id: { ...SCHEDULE_WORDS.schedule, only: true, choices: scheduleChoices },
      ...TASK_FORM,
      paused: { en: "Paused", zh: "暂停" },
    },
    forPrograms: ["inputs", "prompt", "message"],

    async prepare({ id, when, paused, ...task }, context) {
      const { user, now, chat } = context;
      const before = await requireSchedule(context, id);
      const [kind] = Object.keys(before.task);
      const misplaced = Object.keys(task).find((field) => field !== kind);
      if (misplaced) {
        throw invalid(misplaced, {
          en: `This schedule has ${kind}, not ${misplaced}. To run something else, start a new schedule.`,
          zh: `此计划使用的是 ${kind}，而不是 ${misplaced}。如需运行其他内容，请新建计划。`,
        });
      }
      const isEdited = Object.keys(task).length > 0;
      const after: Stored = {
        ...{ ...before, version: before.version + 1, task: { ...before.task, ...task } },
        timetable: when ? readTimetable(when, { ...user, now }, "when") : before.timetable,
        pausedBecause: paused ? "by-hand" : paused === false ? null : before.pausedBecause,
        outsideText: before.outsideText || (isEdited && Boolean(chat?.holdsOutsideText)),
        // Whatever starts it again approves its messages anew.
        standing: null,
      };
      const workflow = before.workflowId ? await findSaved(context, before.workflowId) : null;
      return planSchedule({ before, after, workflow, isCopy: false }, registry, context);
    },
  });
