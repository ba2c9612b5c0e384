import { z } from "zod";
import { describeTimetable, nextTimes } from "@/lib/platform/dates/timetable";
import { withOffset } from "@/lib/platform/dates/zone";
import { hashOf } from "@/lib/platform/hash";
import type { ToolContext } from "@/lib/tools/define";
import { toSaved } from "../library";
import { BRIEF, runBriefSchema, toBrief } from "../run/summary";
import { nameOfTask, PAUSE_REASONS, toStored } from "./schedule";

export const scheduleSchema = z.object({
  id: z.string(),
  name: z.string(),
  when: z.string().describe("In words"),
  cron: z.string().nullable(),
  time_zone: z.string(),
  state: z.enum(["active", "paused", "ended"]),
  paused_because: z.enum(PAUSE_REASONS).nullable(),
  next_runs: z.array(z.string()).describe("Up to three"),
  workflow_id: z.string().nullable(),
  inputs: z.record(z.string(), z.unknown()).nullable(),
  prompt: z.string().nullable(),
  message: z
    .object({
      to_user: z.union([z.string(), z.array(z.string())]),
      content: z.string(),
      subject: z.string().optional(),
    })
    .nullable(),
  standing: z
    .enum(["none", "approved", "outdated"])
    .describe("Whether its fixed messages go without a card. An edit of its workflow outdates that"),
  last_run: runBriefSchema.nullable(),
  outside_text: z.boolean(),
});
export type ScheduleView = z.infer<typeof scheduleSchema>;

/** All of the user's, or one. The soonest comes first. */
export async function listSchedules(
  { db, user }: Pick<ToolContext, "db" | "user">,
  id?: string,
): Promise<ScheduleView[]> {
  const rows = await db.schedule.findMany({
    where: { userId: user.id, id },
    orderBy: { nextAt: { sort: "asc", nulls: "last" } },
    include: { workflow: true },
  });
  const views: ScheduleView[] = [];
  for (const row of rows) {
    const { task, timetable, standing, pausedBecause } = toStored(row);
    const workflow = row.workflow && toSaved(row.workflow);
    const last = await db.run.findFirst({
      where: { scheduleId: row.id },
      orderBy: { createdAt: "desc" },
      select: BRIEF,
    });
    const isOutdated = workflow && standing?.definitionHash !== hashOf(workflow.definition);
    views.push({
      ...{ id: row.id, name: workflow?.definition.name ?? nameOfTask(task), workflow_id: row.workflowId },
      ...{ when: describeTimetable(timetable, user.locale), time_zone: timetable.zone },
      cron: "cron" in timetable ? timetable.cron : null,
      ...{ state: row.nextAt ? "active" : pausedBecause ? "paused" : "ended", paused_because: pausedBecause },
      next_runs: (row.nextAt ? [row.nextAt, ...nextTimes(timetable, row.nextAt, 2)] : []).map((at) =>
        withOffset(at, user.timeZone),
      ),
      ...{ inputs: null, prompt: null, message: null, ...task },
      standing: !standing ? "none" : isOutdated ? "outdated" : "approved",
      last_run: last && toBrief(last, user),
      outside_text: row.outsideText || Boolean(workflow?.outsideText),
    });
  }
  return views;
}

/** One line for the model. */
export function describeSchedule({
  id,
  name,
  when,
  state,
  paused_because,
  next_runs,
  last_run,
}: ScheduleView): string {
  return [
    `Schedule [id ${id}] "${name}"`,
    when,
    next_runs[0]
      ? `next: ${next_runs.map((at) => at.slice(0, 16)).join(", ")}`
      : `${state} ${paused_because ?? ""}`.trim(),
    last_run && `last run ${last_run.state}`,
  ]
    .filter(Boolean)
    .join(" | ");
}
