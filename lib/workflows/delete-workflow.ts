import { z } from "zod";
import { describeTimetable } from "@/lib/platform/dates/timetable";
import { defineTool, type Tool } from "@/lib/tools/define";
import { workflowName } from "./language/definition";
import { findSaved, noSuchWorkflow, workflowChoices } from "./library";
import { WORDS } from "./outline";
import { changedSince, replaceWorkflow } from "./save-workflow";
import { replaceSchedule, SCHEDULE_WORDS, toStored } from "./schedules/schedule";

export const deleteWorkflow: Tool = defineTool({
  name: "delete_workflow",
  description: "Delete a workflow and its schedules.",
  title: { en: "Delete a workflow", zh: "删除工作流" },
  activity: { en: "Deleting the workflow…", zh: "正在删除工作流…" },
  examples: [{ name: "Count open tasks" }],
  tags: ["workflows"],
  category: "write",
  rare: true,
  permission: "auto",
  input: z.strictObject({ name: workflowName }),
  output: z.object({ name: z.string(), schedule_count: z.number() }),
  form: { name: { ...WORDS.workflow, choices: workflowChoices } },

  async prepare({ name }, context) {
    const workflow = await findSaved(context, name);
    if (!workflow) throw await noSuchWorkflow(context, name, "name");
    const schedules = await context.db.schedule.findMany({ where: { workflowId: workflow.id } });
    return { plan: { workflow, schedules: schedules.map(toStored) }, isPrivate: false };
  },

  preview: ({ workflow, schedules }, { locale }) => ({
    title: { en: "Delete workflow", zh: "删除工作流" }[locale],
    verb: { en: "Delete", zh: "删除" }[locale],
    fields: [
      { label: WORDS.workflow[locale], value: workflow.definition.name },
      ...schedules.map(({ timetable }) => ({
        label: SCHEDULE_WORDS.schedule[locale],
        value: describeTimetable(timetable, locale),
      })),
    ],
  }),

  async run({ workflow, schedules }, context) {
    const { name } = workflow.definition;
    for (const schedule of schedules) await replaceSchedule(context, schedule, null);
    if (await context.db.schedule.count({ where: { workflowId: workflow.id } })) throw changedSince(name);
    await replaceWorkflow(context, workflow, null);
    return { name, schedule_count: schedules.length };
  },

  undoRestarts: ({ schedules }) => schedules.some(({ pausedBecause }) => !pausedBecause),
  async undo({ workflow, schedules }, context) {
    await replaceWorkflow(context, null, workflow);
    for (const schedule of schedules) await replaceSchedule(context, null, schedule);
  },

  render: ({ name, schedule_count }) => `Deleted "${name}" and its ${schedule_count} schedules.`,
});
