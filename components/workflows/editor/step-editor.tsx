"use client";

import { ArrowDown, ArrowUp, ChevronRight, Trash2 } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { flushSync } from "react-dom";
import { useTranslations } from "use-intl";
import { onSingleClick } from "../../approvals/card-buttons";
import { IconButton } from "../../ui/button";
import { StepOutline, StepTitle } from "../step-outline";
import { StepForm, type StepFormProps } from "./step-form";

interface Props extends StepFormProps {
  isOpen: boolean;
  onToggle: () => void;
  onMove: (to: number) => void;
  onRemove: () => void;
  /** What the checker says of it. */
  children: ReactNode;
}

/** A step in words, which opens into its form. */
export function StepEditor({ isOpen, onToggle, onMove, onRemove, children, ...form }: Props): ReactNode {
  const t = useTranslations("workflowEditor");
  const { draft, index, wording } = form;
  const one = draft.steps[index]!;
  const number = index + 1;

  /** At either end the button is held and not disabled, which would drop the keyboard's place. */
  function mover(to: number) {
    const isHeld = to < 0 || to >= draft.steps.length;
    return {
      "aria-disabled": isHeld,
      className: "aria-disabled:cursor-default aria-disabled:opacity-40",
      onClick({ currentTarget }: MouseEvent<HTMLElement>) {
        if (!isHeld) flushSync(() => onMove(to));
        currentTarget.focus();
      },
    };
  }

  return (
    <li>
      <section aria-label={t("stepNumber", { number })} className={`card ${isOpen ? "shadow-sm" : ""}`}>
        <header className="flex items-center pr-1.5">
          <button
            type="button"
            aria-expanded={isOpen}
            className="flex min-w-0 flex-1 cursor-pointer items-center gap-2 rounded-lg py-3 pl-4 text-left -outline-offset-2"
            onClick={onToggle}
          >
            <StepTitle tool={one.step.tool} index={index} />
            <ChevronRight className={`text-muted ${isOpen ? "rotate-90" : ""}`} />
          </button>
          <IconButton icon={ArrowUp} label={t("moveUp", { number })} {...mover(index - 1)} />
          <IconButton icon={ArrowDown} label={t("moveDown", { number })} {...mover(index + 1)} />
          <IconButton icon={Trash2} label={t("removeStep", { number })} onClick={onSingleClick(onRemove)} />
        </header>
        <div className={`space-y-3 px-4 pb-3 ${isOpen ? "" : "-mt-1.5 sm:pl-16"}`}>
          {isOpen ? (
            <StepForm {...form} />
          ) : (
            <StepOutline step={one.step} tests={one.tests} wording={wording} />
          )}
          {children}
        </div>
      </section>
    </li>
  );
}
