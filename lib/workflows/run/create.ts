import { asJson } from "@/lib/platform/db/client";
import type { Run } from "@/lib/platform/db/generated/client";
import type { Writing } from "@/lib/tools/transact";
import type { Bundle } from "../library";

/** All that a run of steps needs, copied when it starts. */
export interface Program extends Bundle {
  inputs: Record<string, unknown>;
  /** A model wrote the inputs after reading outside text. */
  inputsAreOutside: boolean;
  /** By step number, the signature of each send that a schedule's card approved. */
  standing: Record<string, string>;
}

/** A schedule's chat prompt. Its chat and message ids are fixed here, so asking again joins the same turn. */
export interface Prompt {
  prompt: string;
  chatId: string;
}

/** Of each workflow or schedule. Older runs that have ended are deleted. */
const RUNS_KEPT = 200;

export const ENDED: string[] = ["succeeded", "failed", "cancelled"];

type NewRun = Pick<Run, "id" | "userId" | "name" | "workflowId"> &
  Partial<Pick<Run, "actionId" | "scheduleId" | "dueAt" | "wakeAt">> & { program: Program | Prompt };

export async function createRun({ db, now, touch }: Writing, run: NewRun): Promise<Run> {
  const { userId, name, workflowId, scheduleId, program, wakeAt } = run;
  const siblings = workflowId
    ? { workflowId }
    : scheduleId
      ? { scheduleId }
      : { userId, name, workflowId, scheduleId: null };
  const oldest = await db.run.findFirst({
    where: siblings,
    orderBy: { createdAt: "desc" },
    skip: RUNS_KEPT - 2,
    select: { createdAt: true },
  });
  if (oldest)
    await db.run.deleteMany({
      where: { ...siblings, state: { in: ENDED }, createdAt: { lt: oldest.createdAt } },
    });
  touch(userId);
  return db.run.create({
    data: {
      ...{ ...run, program: asJson(program), outputs: {}, createdAt: now, position: 1 },
      ...(wakeAt ? { state: "waiting", waitsFor: "time" } : { state: "queued" }),
      stepCount: "main" in program ? program.main.steps.length : 1,
      outsideText: "main" in program && program.outsideText,
    },
  });
}
