"use client";

import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import { isHeld } from "@/lib/tools/results";
import type { RunView, StepView } from "@/lib/workflows/run/view";
import { ApproveAll } from "../../approvals/approve-all";
import { Button } from "../../ui/button";
import { RunControls } from "./run-controls";
import { RunBadge } from "./run-rows";
import { StepRow, withInner } from "./step-row";

const CARDS_AT_A_TIME = 20;

function needsPerson({ state, action }: StepView): boolean {
  return Boolean(
    action && (action.state === "pending" || isHeld(action) || state === "waiting" || state === "failed"),
  );
}

/** A notice with only a title points at what an earlier step made, and a loop may have had no items. */
function hasMuchToShow({ state, tool, action, item_count: count, steps }: StepView): boolean {
  if (state !== "succeeded" || (count !== null && steps.length === 0)) return false;
  return tool !== "notify_me" || Boolean(action?.preview.body);
}

/** A card stays once it is decided, so that its outcome is seen and no other slides under the pointer. */
function useCards({ steps }: RunView): { cardIds: string[]; unseen: number; showMore: () => void } {
  const [cardIds, setIds] = useState<string[]>([]);
  const [room, setRoom] = useState(CARDS_AT_A_TIME);
  const open = steps.flatMap(withInner).flatMap((step) => (needsPerson(step) ? step.action! : []));
  // Those still to be decided come first.
  const unseen = open
    .filter(({ id }) => !cardIds.includes(id))
    .toSorted((one, other) => Number(other.state === "pending") - Number(one.state === "pending"));
  if (unseen.length > 0 && cardIds.length < room)
    setIds([...cardIds, ...unseen.map(({ id }) => id)].slice(0, room));
  return { cardIds, unseen: unseen.length, showMore: () => setRoom(room + 5 * CARDS_AT_A_TIME) };
}

/** A run step by step, on its page and in chat. */
export function RunProgress({ run }: { run: RunView }): ReactNode {
  const t = useTranslations("runs");
  const { cardIds, unseen, showMore } = useCards(run);
  const { run_id: runId, state, step, step_count: count, steps } = run;
  const waiting = steps
    .flatMap(withInner)
    .flatMap(({ action }) => (action?.state === "pending" ? action : []));
  const pending = waiting.filter(({ id }) => cardIds.includes(id));
  // What a run was for is mostly its last result.
  const last = state === "succeeded" ? steps.findLast(hasMuchToShow) : undefined;
  const done = state === "succeeded" ? count : Math.max(step - 1, 0);

  return (
    <div data-run={state} className="space-y-3">
      <div role="status" className="flex items-center gap-3">
        <RunBadge run={run} />
        {steps.length > 0 && (
          <>
            <span className="text-[13px] text-muted tabular-nums">
              {t("progress", { step: Math.max(step, 1), count })}
            </span>
            <span className="h-1 flex-1 overflow-hidden rounded-full bg-hover">
              <span
                className="block h-full bg-accent transition-[width]"
                style={{ width: `${(100 * done) / count}%` }}
              />
            </span>
          </>
        )}
      </div>
      <RunControls run={run} />
      {steps.length > 0 && (
        <ol className="card divide-y divide-line overflow-hidden">
          {steps.map((one) => (
            <StepRow
              key={one.path}
              step={one}
              startsOpen={one === last && one.steps.length === 0}
              {...{ runId, cardIds }}
            />
          ))}
        </ol>
      )}
      <div className="flex flex-wrap gap-2 empty:hidden">
        <ApproveAll cards={pending} total={waiting.length} />
        {unseen > 0 && <Button onClick={showMore}>{t("moreCards", { count: unseen })}</Button>}
      </div>
    </div>
  );
}
