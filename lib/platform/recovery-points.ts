import { channel } from "node:diagnostics_channel";

/** The gaps between durable steps. docs/guarantees.md says what a crash in each comes to. */
export const RECOVERY_POINTS = [
  "message-stored",
  "notes-stored",
  "model-answered",
  "step-stored",
  "write-uncommitted",
  "call-recorded",
  "results-stored",
  "turn-waiting",
  "decision-stored",
  "send-claimed",
  "send-accepted",
  "send-recorded",
  "turn-resumed",
  "turn-ended",
] as const;
export type RecoveryPoint = (typeof RECOVERY_POINTS)[number];

/** The same for a CalDAV sync. */
export const SYNC_POINTS = ["push-noted", "push-accepted", "push-recorded", "pull-uncommitted"] as const;
export type SyncPoint = (typeof SYNC_POINTS)[number];

/** The same for a schedule and its run. */
export const RUN_POINTS = [
  "schedule-fired",
  "run-claimed",
  "run-step-begun",
  "run-step-called",
  "run-stopped",
] as const;
export type RunPoint = (typeof RUN_POINTS)[number];

const points = channel("deskhand:recovery-point");

/** Does nothing unless something subscribes, as the crash tests do. */
export function reached(point: RecoveryPoint | SyncPoint | RunPoint): void {
  points.publish(point);
}
