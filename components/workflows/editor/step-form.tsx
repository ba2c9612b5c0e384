"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { Palette } from "@/lib/workflows/editor";
import { ON_ERROR } from "@/lib/workflows/language/limits";
import { toReference } from "@/lib/workflows/language/references";
import { useViewer } from "../../shell/viewer";
import { ReferencesContext } from "../../tools/control-props";
import { FormControl } from "../../tools/form-control";
import { FormFields } from "../../tools/form-fields";
import { type Input, withField } from "../../tools/form-values";
import { useFormSpec } from "../../tools/use-form-spec";
import { Field } from "../../ui/field";
import { ErrorNotice } from "../../ui/notice";
import type { Wording } from "../wording";
import { ConditionFields } from "./condition-fields";
import { carriedOver, type Draft, type DraftStep, REFERENCE, withTests } from "./draft";
import { Inserter, retype } from "./inserter";
import { NameField } from "./name-field";
import { ReferenceOptions } from "./reference-options";
import { SourcesContext, useSources } from "./sources";
import { ToolOptions } from "./tool-options";

const OWN_LIST = "own";

export interface StepFormProps {
  draft: Draft;
  index: number;
  palette: Palette;
  wording: Wording;
  onChange: (step: DraftStep) => void;
  onRename: (from: string, to: string) => void;
}

function OwnFields({
  tool,
  input,
  onChange,
}: {
  tool: string;
  input: Input;
  onChange: (input: Input) => void;
}): ReactNode {
  const t = useTranslations("common");
  const { spec, error } = useFormSpec(tool);
  if (!spec) return error ? <ErrorNotice error={error} /> : <p className="text-muted">{t("loading")}</p>;
  // A field that the tool no longer takes is refused, so it must be there to be emptied.
  const strays = Object.keys(input)
    .filter((name) => spec.fields.every((field) => field.name !== name))
    .map((name) => ({ name, kind: "json" as const, required: false }));
  return (
    <FormFields
      {...{ tool, input }}
      fields={[...spec.fields, ...strays]}
      onChange={(name, value) => onChange(withField(input, name, value))}
    />
  );
}

export function StepForm({ draft, index, palette, wording, onChange, onRename }: StepFormProps): ReactNode {
  const t = useTranslations("workflowEditor");
  const sources = useSources(draft, index, palette, wording);
  const { tools } = useViewer();
  const one = draft.steps[index]!;
  const { step } = one;
  const { tool, for_each: list = "" } = step;
  const picked = typeof list === "string" && (!list || REFERENCE.test(list)) ? list : undefined;
  const chosen = palette.tools.find(({ name }) => name === tool);
  const set = (name: keyof typeof step, value: unknown) =>
    onChange({ ...one, step: withField(step, name, value) });
  const describe = (text: string) => (REFERENCE.test(text) ? wording.say(toReference(text)) : text);

  /** What was filled in for a tool comes back if that tool is picked again. */
  function pickTool(name: string): void {
    const { canRetry } = palette.tools.find((other) => other.name === name) ?? {};
    const kept = step.on_error === "retry" && !canRetry ? withField(step, "on_error", undefined) : step;
    const earlier = { ...one.earlier, [tool]: step.input };
    const fields = tools.find((other) => other.name === name)?.fields ?? {};
    const input = earlier[name] ?? carriedOver(draft.steps[index - 1]?.step, palette, fields);
    onChange({ ...one, earlier, step: { ...kept, tool: name, input } });
  }

  return (
    <SourcesContext value={sources}>
      <ReferencesContext value={{ Inserter, describe, retype: (...texts) => retype(sources, ...texts) }}>
        <div className="grid gap-3 sm:grid-cols-2">
          <Field label={t("tool")}>
            {(control) => (
              <select
                {...control}
                required
                autoFocus={!tool}
                value={tool}
                onChange={({ target }) => pickTool(target.value)}
              >
                {!chosen && <option value={tool}>{tool || t("pickTool")}</option>}
                <ToolOptions tools={palette.tools} />
              </select>
            )}
          </Field>
          <Field label={t("repeat")}>
            {(control) => (
              <select
                {...control}
                value={picked ?? OWN_LIST}
                onChange={({ target: { value } }) =>
                  set("for_each", value === OWN_LIST ? [] : value || undefined)
                }
              >
                <option value="">{t("once")}</option>
                <option value={OWN_LIST}>{t("ownList")}</option>
                <ReferenceOptions value={picked ?? ""} onlyLists />
              </select>
            )}
          </Field>
          {picked === undefined && (
            <FormControl
              field={{ name: "for_each", label: t("forEach"), kind: "list", required: true }}
              value={list.length > 0 ? list : undefined}
              onChange={(items = []) =>
                set("for_each", typeof items === "string" && REFERENCE.test(items) ? [items] : items)
              }
            />
          )}
        </div>
        {tool && (
          <>
            <OwnFields key={tool} tool={tool} input={step.input} onChange={(input) => set("input", input)} />
            <div className="space-y-3 border-t border-line pt-3">
              <ConditionFields tests={one.tests} onChange={(tests) => onChange(withTests(one, tests))} />
              <div className="grid gap-3 sm:grid-cols-2">
                <Field label={t("onError")}>
                  {(control) => (
                    <select
                      {...control}
                      value={step.on_error ?? "abort"}
                      onChange={({ target }) => set("on_error", target.value)}
                    >
                      {ON_ERROR.filter(
                        (way) => way !== "retry" || chosen?.canRetry || way === step.on_error,
                      ).map((way) => (
                        <option key={way} value={way}>
                          {t(way)}
                        </option>
                      ))}
                    </select>
                  )}
                </Field>
                <NameField
                  label={t("resultName")}
                  value={step.as ?? ""}
                  taken={[
                    "inputs",
                    "run",
                    "item",
                    ...draft.steps.flatMap((other) => (other !== one && other.step.as) || []),
                  ]}
                  onChange={(name) => set("as", name || undefined)}
                  onRename={onRename}
                />
              </div>
            </div>
          </>
        )}
      </ReferencesContext>
    </SourcesContext>
  );
}
