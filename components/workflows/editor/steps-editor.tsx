"use client";

import { Plus, Undo2 } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useTranslations } from "use-intl";
import type { Findings, Palette } from "@/lib/workflows/editor";
import { MOST_STEPS } from "@/lib/workflows/language/limits";
import { Button } from "../../ui/button";
import { Notice } from "../../ui/notice";
import { useWording } from "../wording";
import { blankStep, type Draft, type DraftStep } from "./draft";
import { StepEditor } from "./step-editor";

interface Props {
  draft: Draft;
  palette: Palette;
  findings?: Findings;
  /** Saving has just been refused for the problem. Before that, it is only something still to do. */
  isRefused: boolean;
  openKey: number | undefined;
  onOpen: (key: number | undefined) => void;
  onChange: (steps: DraftStep[]) => void;
  onRename: (from: string, to: string) => void;
}

export function StepsEditor({
  draft,
  palette,
  findings,
  isRefused,
  openKey,
  onOpen,
  onChange,
  onRename,
}: Props): ReactNode {
  const t = useTranslations("workflowEditor");
  const { inputs, steps } = draft;
  const wording = useWording(
    inputs,
    steps.map(({ step }) => step),
  );
  const [removed, setRemoved] = useState<{ index: number; one: DraftStep }>();
  const adder = useRef<HTMLButtonElement>(null);
  const { problem, remarks = [] } = findings ?? {};

  function add(): void {
    const one = blankStep(steps);
    setRemoved(undefined);
    onChange([...steps, one]);
    onOpen(one.key);
  }

  return (
    <section className="space-y-2">
      <h2 className="font-semibold">{t("steps")}</h2>
      <p className="text-[13px] text-muted">{t("stepsHint")}</p>
      <ol className="space-y-2">
        {steps.map((one, index) => (
          <StepEditor
            key={one.key}
            {...{ draft, index, palette, wording, onRename }}
            isOpen={one.key === openKey}
            onToggle={() => onOpen(one.key === openKey ? undefined : one.key)}
            onChange={(next) => onChange(steps.with(index, next))}
            onMove={(to) => onChange(steps.toSpliced(index, 1).toSpliced(to, 0, one))}
            onRemove={() => {
              adder.current?.focus({ preventScroll: true });
              setRemoved({ index, one });
              onChange(steps.toSpliced(index, 1));
            }}
          >
            {problem?.step === index && (isRefused || one.key !== openKey) && (
              <div data-problem tabIndex={-1} className="scroll-my-24 rounded-md">
                <Notice tone={isRefused ? "bad" : "warn"} role={isRefused ? "alert" : undefined}>
                  {one.step.tool ? problem.message : t("noTool")}
                </Notice>
              </div>
            )}
            {remarks
              .filter(({ step }) => step === index)
              .map(({ message }) => (
                <Notice key={message} tone="warn">
                  {message}
                </Notice>
              ))}
          </StepEditor>
        ))}
      </ol>
      <div className="flex flex-wrap items-center gap-2">
        <Button ref={adder} icon={Plus} disabled={steps.length >= MOST_STEPS} onClick={add}>
          {t("addStep")}
        </Button>
        {steps.length >= MOST_STEPS && (
          <span className="text-[13px] text-muted">{t("full", { count: MOST_STEPS })}</span>
        )}
        {removed && steps.every(({ key }) => key !== removed.one.key) && (
          <Button
            look="quiet"
            icon={Undo2}
            onClick={() => onChange(steps.toSpliced(removed.index, 0, removed.one))}
          >
            {t("putBack", { number: removed.index + 1 })}
          </Button>
        )}
      </div>
    </section>
  );
}
