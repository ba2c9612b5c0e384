"use client";

import { Fragment, type ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { Readable, ReadableStep } from "@/lib/workflows/editor";
import { useViewer } from "../shell/viewer";
import { ToolIcon } from "../tools/tool-icon";
import { FieldsInWords, InWords, type Line } from "./in-words";
import { useComparisonLabel, useWording, type Wording } from "./wording";

export function StepTitle({ tool, index }: { tool: string; index: number }): ReactNode {
  const t = useTranslations("workflowEditor");
  const title = useViewer().tools.find(({ name }) => name === tool)?.title;
  return (
    <span className="flex min-w-0 items-center gap-2 font-medium">
      <span className="min-w-4 text-muted tabular-nums">{index + 1}</span>
      <ToolIcon tool={tool} />
      <span className="wrap-anywhere">{title ?? (tool || t("newStep"))}</span>
    </span>
  );
}

/** All that a step says beside its tool. */
export function StepOutline({ step, tests, wording }: ReadableStep & { wording: Wording }): ReactNode {
  const t = useTranslations("workflowEditor");
  const labelOf = useComparisonLabel();
  const written = (value: unknown) => <InWords value={value} wording={wording} />;
  const condition = tests.map((test, index) => (
    <Fragment key={index}>
      {index > 0 && ` ${t(test.joiner)} `}
      {written(test.left)} {labelOf(test)} {test.sign && written(test.right)}
    </Fragment>
  ));
  const before: Line[] = [];
  if (step.for_each) before.push([t("forEach"), written(step.for_each)]);
  if (tests.length > 0) before.push([t("onlyIf"), condition]);
  const after: Line[] = step.on_error && step.on_error !== "abort" ? [[t("onError"), t(step.on_error)]] : [];
  return <FieldsInWords tool={step.tool} fields={step.input} {...{ wording, before, after }} />;
}

export function StepList({ workflow: { inputs, steps } }: { workflow: Readable }): ReactNode {
  const wording = useWording(
    inputs,
    steps.map(({ step }) => step),
  );
  return (
    <ol className="card divide-y divide-line">
      {steps.map((one, index) => (
        <li key={index} className="space-y-1 px-4 py-2.5">
          <StepTitle tool={one.step.tool} index={index} />
          <div className="pl-6 sm:pl-12">
            <StepOutline {...one} wording={wording} />
          </div>
        </li>
      ))}
    </ol>
  );
}
