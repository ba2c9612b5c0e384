// What creating and changing a schedule have in common: its fields, its plan and its card.
import { z } from "zod";
import { peopleInput } from "@/lib/office/people/directory";
import { formatWhen } from "@/lib/platform/dates/format";
import { describeTimetable, nextTimes } from "@/lib/platform/dates/timetable";
import { withOffset } from "@/lib/platform/dates/zone";
import { AppError, invalid } from "@/lib/platform/errors";
import type { Locale } from "@/lib/platform/i18n";
import type { ChangeTool, FormField, Prepared, ToolContext } from "@/lib/tools/define";
import type { Registry } from "@/lib/tools/registry";
import type { Preview } from "@/lib/tools/results";
import { plainJson, valuesInput } from "../language/definition";
import { readInputs } from "../language/inputs";
import { bundle, type Saved } from "../library";
import { type Outline, outline, WORDS } from "../outline";
import { assertUnchanged, replaceWorkflow } from "../save-workflow";
import { asWorkflow, replaceSchedule, SCHEDULE_WORDS, type Stored } from "./schedule";
import { planStanding, type StandingPlan } from "./standing";
import { describeSchedule, listSchedules, scheduleSchema, type ScheduleView } from "./view";

export const taskInput = {
  inputs: valuesInput.optional(),
  prompt: z.string().trim().min(1).max(32_000).optional(),
  message: plainJson(
    z.strictObject({
      to_user: peopleInput,
      content: z.string().trim().min(1),
      subject: z.string().trim().min(1).max(500).optional(),
    }),
  ).optional(),
};

export const TASK_FORM = {
  when: SCHEDULE_WORDS.when,
  inputs: { ...WORDS.inputs, rare: true },
  prompt: { ...SCHEDULE_WORDS.prompt, long: true, rare: true },
  message: { ...SCHEDULE_WORDS.message, rare: true },
} satisfies Record<string, FormField>;

interface SchedulePlan extends Pick<StandingPlan, "messages"> {
  before: Stored | null;
  after: Stored;
  /** As the card shows it. */
  workflow: Saved | null;
  /** It is a template, of which the user gets a copy to edit. */
  isCopy: boolean;
  lines: Outline | null;
  next: string[];
}

export async function planSchedule(
  plan: Pick<SchedulePlan, "before" | "after" | "workflow" | "isCopy">,
  registry: Registry,
  context: ToolContext,
): Promise<Prepared<SchedulePlan>> {
  const { after, workflow } = plan;
  const { task, timetable } = after;
  if (after.pausedBecause)
    return { plan: { ...plan, lines: null, messages: [], next: [] }, isPrivate: false };
  const next = nextTimes(timetable, context.now, 3).map((at) => at.toISOString());
  if (next.length === 0)
    throw invalid("when", {
      en: "This schedule has no time left to run at. Give it a new one.",
      zh: "此计划已没有可运行的时间，请重新设置时间。",
    });

  let lines: Outline | null = null;
  if (workflow && "inputs" in task) {
    await bundle(context, workflow);
    lines = outline(
      workflow.definition,
      await readInputs(workflow.definition, task.inputs, context),
      registry,
    );
  }
  const definition = "message" in task ? asWorkflow(task) : workflow?.definition;
  const { standing = null, messages = [] } = definition
    ? await planStanding(definition, registry, context)
    : {};
  return {
    plan: { ...plan, after: { ...after, standing }, lines, messages, next },
    isPrivate: false,
    needsCard: standing !== null,
  };
}

const STANDING = {
  label: { en: "Approved once", zh: "一次批准" },
  value: {
    en: "This message is then sent at every run, without asking again. Any edit asks again.",
    zh: "批准后，每次运行都会发送这条消息，不再询问。任何修改都需要重新批准。",
  },
};
const ASKS = {
  en: "Whatever it sends waits for a card of its own each time.",
  zh: "它要发送的内容每次仍会等待你单独批准。",
};

function messageLines(
  { step, card }: SchedulePlan["messages"][number],
  isOnly: boolean,
  locale: Locale,
): Preview["fields"] {
  const { title, fields, body = "" } = card[locale];
  const note = isOnly ? undefined : { en: `Step ${step}`, zh: `第 ${step} 步` }[locale];
  return [
    { label: STANDING.label[locale], value: STANDING.value[locale], note, caution: true },
    ...fields,
    { label: title, value: body },
  ];
}

function titleOf({ before, after }: SchedulePlan, locale: Locale): Pick<Preview, "title" | "verb"> {
  const [title, verb] = !before
    ? [
        { en: "New schedule", zh: "新定时计划" },
        { en: "Start schedule", zh: "启动计划" },
      ]
    : after.pausedBecause
      ? [
          { en: "Pause schedule", zh: "暂停定时计划" },
          { en: "Pause", zh: "暂停" },
        ]
      : [
          { en: "Change schedule", zh: "修改定时计划" },
          { en: "Start schedule", zh: "启动计划" },
        ];
  return { title: title[locale], verb: verb[locale] };
}

type Scheduling = Pick<
  ChangeTool<never, { schedule: ScheduleView }, SchedulePlan>,
  | "tags"
  | "category"
  | "permission"
  | "output"
  | "preview"
  | "run"
  | "undoRestarts"
  | "undo"
  | "render"
  | "holdsOutsideText"
>;

export const SCHEDULING: Scheduling = {
  tags: ["workflows"],
  category: "write",
  permission: "confirm",
  output: z.object({ schedule: scheduleSchema }),

  preview(plan, { locale, timeZone }) {
    const { before, after, workflow, lines, messages, next } = plan;
    const [was, when] = [before, after].map((one) => one && describeTimetable(one.timetable, locale));
    const times = next.map((at) => formatWhen(withOffset(new Date(at), timeZone), locale));
    const named = workflow ? [{ label: WORDS.workflow[locale], value: workflow.definition.name }] : [];
    return {
      ...titleOf(plan, locale),
      fields: [
        {
          label: SCHEDULE_WORDS.when[locale],
          value: when!,
          before: was && was !== when ? was : undefined,
          note: after.timetable.zone,
        },
        ...(times.length > 0 ? [{ label: SCHEDULE_WORDS.next[locale], value: times.join("\n") }] : []),
        ...(lines?.[locale] ?? named),
        ...("prompt" in after.task
          ? [{ label: SCHEDULE_WORDS.prompt[locale], value: after.task.prompt }]
          : []),
        ...messages.flatMap((message) => messageLines(message, !workflow, locale)),
      ],
      body: messages.length > 0 || after.pausedBecause ? undefined : ASKS[locale],
    };
  },

  async run({ before, after, workflow, isCopy, next }, context) {
    if (isCopy) await replaceWorkflow(context, null, workflow);
    if (workflow) await assertUnchanged(context, workflow, workflow);
    if (next.length > 0 && nextTimes(after.timetable, context.now, 1).length === 0)
      throw new AppError("CONFLICT", {
        en: "Its time passed while the card waited, so it was not started.",
        zh: "卡片等待期间，计划的时间已经过去，因此未启动。",
      });
    await replaceSchedule(context, before, after);
    return { schedule: (await listSchedules(context, after.id))[0]! };
  },

  undoRestarts: ({ before }) => before?.pausedBecause === null,
  undo: ({ before, after }, context) => replaceSchedule(context, after, before),
  holdsOutsideText: ({ schedule }) => schedule.outside_text,
  render: ({ schedule }) => describeSchedule(schedule),
};
