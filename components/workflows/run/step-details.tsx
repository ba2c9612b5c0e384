"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { loadStep } from "@/lib/server-actions/workflows";
import type { Action } from "@/lib/tools/results";
import type { StepView } from "@/lib/workflows/run/view";
import { ActionCard } from "../../approvals/action-card";
import { AREA_CARDS } from "../../chat/area-cards";
import { ResultCard } from "../../chat/result-card";
import { useIsOutside } from "../../shell/viewer";
import { type Input, isRecord, withField } from "../../tools/form-values";
import { ErrorNotice } from "../../ui/notice";
import { FieldsInWords, InWords } from "../in-words";
import { usePausedAnswer } from "../use-paused-answer";
import { CurrentTasks } from "./current-tasks";

export function StepCard({ action }: { action: Action }): ReactNode {
  const Receipt = action.state === "succeeded" ? AREA_CARDS.receipts[action.tool] : undefined;
  return (
    <CurrentTasks {...action}>
      <ActionCard action={action} receipt={Receipt && <Receipt action={action} />} />
    </CurrentTasks>
  );
}

function StepResult({ tool, title, result }: StepView): ReactNode {
  const isOutside = useIsOutside(tool);
  if (tool in AREA_CARDS.results || tool === "execute_calculation")
    return (
      <CurrentTasks {...{ tool, result }}>
        <ResultCard tool={tool} title={title} data={result} />
      </CurrentTasks>
    );
  const shown = isRecord(result) ? withField(result, "outside_text", undefined) : result;
  return (
    <div className="card px-4 py-2.5 whitespace-pre-wrap wrap-anywhere">
      <InWords value={tool === "ask_model" ? (result as Input).text : shown} isForeign={isOutside} />
    </div>
  );
}

/** A table that an earlier step made has only an id, which says nothing to a person. */
function withoutHandles(input: Input): Input {
  return Object.fromEntries(
    Object.entries(input).filter(([, value]) => !/^ds_[\da-f]+$/.test(String(value))),
  );
}

interface Props {
  runId: string;
  step: StepView;
  /** Its card is on the page already. */
  hasCard: boolean;
}

/** What one call was given, and what came of it. */
export function StepDetails({ runId, step: { path, state, action }, hasCard }: Props): ReactNode {
  const t = useTranslations();
  const { answer } = usePausedAnswer(`${path} ${state}`, () => loadStep(runId, path), 0);
  const step = answer?.data;
  if (!answer) return <p className="text-[13px] text-muted">{t("common.loading")}</p>;
  if (!step) return <ErrorNotice error={answer.error} />;
  const { tool, input, result } = step;
  return (
    <>
      {isRecord(input) && !action && <FieldsInWords tool={tool} fields={withoutHandles(input)} />}
      {action ? !hasCard && <StepCard action={action} /> : result !== null && <StepResult {...step} />}
      <details className="text-xs text-muted">
        <summary className="w-fit cursor-pointer py-1">{t("common.details")}</summary>
        <pre tabIndex={0} className="max-h-72 overflow-auto rounded bg-panel p-2 text-ink">
          {JSON.stringify({ tool, input, result }, null, 2)}
        </pre>
      </details>
    </>
  );
}
