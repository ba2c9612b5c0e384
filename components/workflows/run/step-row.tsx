"use client";

import {
  ChevronRight,
  Circle,
  CircleCheck,
  CircleMinus,
  CirclePause,
  CircleX,
  LoaderCircle,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { StepView } from "@/lib/workflows/run/view";
import { useDates } from "../../shell/viewer";
import { Button } from "../../ui/button";
import { usePlainMessage } from "../use-plain-message";
import { StepCard, StepDetails } from "./step-details";
import { useDuration } from "./use-duration";

const ITEMS_AT_A_TIME = 25;

const MARKS = {
  "not-started": [Circle, "text-edge"],
  running: [LoaderCircle, "animate-spin text-link"],
  waiting: [CirclePause, "text-warn"],
  succeeded: [CircleCheck, "text-good"],
  failed: [CircleX, "text-bad"],
  skipped: [CircleMinus, "text-muted"],
  cancelled: [CircleMinus, "text-muted"],
} as const;

export function withInner(step: StepView): StepView[] {
  return [step, ...step.steps.flatMap(withInner)];
}

interface Props {
  runId: string;
  step: StepView;
  /** The ids of the cards that are shown under their step, however deep in it they were made. */
  cardIds: string[];
  startsOpen?: boolean;
}

function useFacts({
  state,
  skipped,
  item_count: count,
  steps,
  tries,
  retry_at: retryAt,
  ms,
}: StepView): string {
  const t = useTranslations("stepStates");
  const [{ when }, duration] = [useDates(), useDuration()];
  const done = steps.filter((item) => item.state === "succeeded").length;
  const leftOut = count !== null && state === "succeeded" ? count - steps.length : 0;
  return [
    state !== "succeeded" && state !== "not-started" && t(state === "skipped" && skipped ? skipped : state),
    count !== null && count > leftOut && t("items", { done, count: count - leftOut }),
    leftOut > 0 && t("leftOut", { count: leftOut }),
    count === 0 && t("noItems"),
    tries > 1 && t("tries", { count: tries }),
    retryAt && t("retryAt", { when: when(retryAt) }),
    ms !== null && state !== "skipped" && count !== leftOut && duration(ms),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** One line, which opens into its input and result, or into its items or inner steps. */
export function StepRow({ runId, step, cardIds, startsOpen = false }: Props): ReactNode {
  const t = useTranslations();
  const [toggled, setOpen] = useState<boolean>();
  const [room, setRoom] = useState(ITEMS_AT_A_TIME);
  const [facts, plain] = [useFacts(step), usePlainMessage()];
  const { path, state, title, steps, action, error, item_count: count } = step;
  const [, joiner, number] = /([#/]?)(\d+)$/.exec(path)!;
  const [Mark, look] = MARKS[state];
  const isCall = count === null && steps.length === 0;
  const canOpen = isCall
    ? state !== "not-started" && (state !== "skipped" || Boolean(action ?? error))
    : steps.length > 0;
  const isOpen = canOpen && (toggled ?? startsOpen);
  const cards = joiner
    ? []
    : withInner(step).flatMap((one) => (cardIds.includes(one.action?.id ?? "") ? one.action! : []));

  return (
    <li data-step={state}>
      <button
        type="button"
        disabled={!canOpen}
        aria-expanded={canOpen ? isOpen : undefined}
        className="flex w-full items-start gap-2 px-3 py-2 text-left -outline-offset-2 enabled:cursor-pointer enabled:hover:bg-hover"
        onClick={() => setOpen(!isOpen)}
      >
        <Mark className={`mt-0.5 ${look}`} />
        <span className="flex min-w-0 flex-1 flex-wrap items-baseline justify-between gap-x-3 wrap-anywhere">
          <span className={state === "not-started" ? "text-muted" : ""}>
            {joiner === "#" ? t("runs.item", { number: number! }) : `${number}. ${title}`}
            {joiner === "#" && action && (
              <span className="text-muted"> · {action.preview.fields[0]?.value.slice(0, 60)}</span>
            )}
            {(state === "succeeded" || state === "not-started") && (
              <span className="sr-only"> {t(`stepStates.${state}`)}</span>
            )}
          </span>
          <span className="text-xs text-muted">{facts}</span>
        </span>
        <ChevronRight
          className={`mt-0.5 text-muted ${isOpen ? "rotate-90" : ""} ${canOpen ? "" : "invisible"}`}
        />
      </button>
      <div className="space-y-2 px-3 pb-3 empty:hidden sm:pl-9">
        {/* A failure that stopped the run is told at its head. */}
        {error && (isOpen || state !== "failed") && (
          <p className="text-[13px] text-warn wrap-anywhere">{plain(error.message)}</p>
        )}
        {isOpen && !isCall && (
          <ol className="divide-y divide-line overflow-hidden rounded-md border border-line">
            {steps.slice(0, room).map((inner) => (
              <StepRow key={inner.path} step={inner} {...{ runId, cardIds }} />
            ))}
          </ol>
        )}
        {isOpen && steps.length > room && (
          <Button onClick={() => setRoom(room * 4)}>
            {t("runs.moreItems", { count: steps.length - room })}
          </Button>
        )}
        {cards.map((card) => (
          <StepCard key={card.id} action={card} />
        ))}
        {isOpen && isCall && (
          <StepDetails {...{ runId, step }} hasCard={cardIds.includes(action?.id ?? "")} />
        )}
      </div>
    </li>
  );
}
