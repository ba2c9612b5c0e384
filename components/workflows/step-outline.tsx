"use client";

import { Fragment, type ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { Readable, ReadableStep } from "@/lib/workflows/readable";
import { useViewer } from "../shell/viewer";
import type { Input } from "../tools/form-values";
import { ToolIcon } from "../tools/tool-icon";
import { Exposed } from "../ui/exposed";
import { FieldsInWords, InputsInWords, InWords, type Line } from "./in-words";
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
  const written = { names: wording.namesAt(step), say: wording.say };
  const said = (value: unknown) => <InWords value={value} written={written} />;
  // Quoted, so that the words in it cannot pass for more of the condition.
  const operand = (text: string) =>
    text.startsWith("$") ? said(text) : <Exposed text={/^\S+$/.test(text) ? text : `“${text}”`} />;
  const condition = tests.map((test, index) => (
    <Fragment key={index}>
      {index > 0 && ` ${t(test.joiner)} `}
      {said(test.left)} {labelOf(test)} {test.sign && operand(test.right)}
    </Fragment>
  ));
  const before: Line[] = [];
  if (step.for_each) before.push([t("forEach"), said(step.for_each)]);
  if (tests.length > 0) before.push([t("onlyIf"), condition]);
  const after: Line[] = step.on_error && step.on_error !== "abort" ? [[t("onError"), t(step.on_error)]] : [];
  return <FieldsInWords tool={step.tool} fields={step.input} {...{ written, before, after }} />;
}

interface ListProps {
  workflow: Readable;
  /** The values of its inputs. */
  given?: Input;
}

export function StepList({ workflow: { inputs, steps }, given = {} }: ListProps): ReactNode {
  const t = useTranslations("references");
  const wording = useWording(
    inputs,
    steps.map(({ step }) => step),
  );
  return (
    <ol className="card divide-y divide-line">
      {Object.keys(given).length > 0 && (
        <li className="space-y-1 px-3 py-2.5 sm:px-4">
          <p className="font-medium">{t("inputs")}</p>
          <InputsInWords {...{ given, inputs }} />
        </li>
      )}
      {steps.map((one, index) => (
        <li key={index} className="space-y-1 px-3 py-2.5 sm:px-4">
          <StepTitle tool={one.step.tool} index={index} />
          <div className="sm:pl-12">
            <StepOutline {...one} wording={wording} />
          </div>
        </li>
      ))}
    </ol>
  );
}
