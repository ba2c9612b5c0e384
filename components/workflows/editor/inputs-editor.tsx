"use client";

import { Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { DeclaredInput } from "@/lib/workflows/language/definition";
import { INPUT_TYPES } from "@/lib/workflows/language/limits";
import { FormControl } from "../../tools/form-control";
import { withField } from "../../tools/form-values";
import { Button, IconButton } from "../../ui/button";
import { Field } from "../../ui/field";
import { toField } from "../use-input-fields";
import { freeName } from "./draft";
import { NameField } from "./name-field";

interface Props {
  inputs: DeclaredInput[];
  onChange: (inputs: DeclaredInput[]) => void;
  onRename: (from: string, to: string) => void;
}

function InputRow({ inputs, index, onChange, onRename }: Props & { index: number }): ReactNode {
  const t = useTranslations();
  const input = inputs[index]!;
  const put = (next: DeclaredInput) => onChange(inputs.with(index, next));
  const set = (name: keyof DeclaredInput, value: unknown) => put(withField(input, name, value));
  const number = index + 1;
  return (
    <li>
      <fieldset
        aria-label={t("workflowEditor.inputNumber", { number })}
        className="min-w-0 space-y-1 px-4 pt-3 pb-1.5"
      >
        <div className="grid grid-cols-2 gap-3 md:grid-cols-4">
          <Field label={t("workflowEditor.question")}>
            {(control) => (
              <input
                {...control}
                maxLength={100}
                autoComplete="off"
                value={input.label ?? ""}
                onChange={({ target }) => set("label", target.value || undefined)}
              />
            )}
          </Field>
          <NameField
            label={t("workflowEditor.inputName")}
            required
            value={input.name}
            taken={inputs.toSpliced(index, 1).map(({ name }) => name)}
            onChange={(name) => set("name", name)}
            onRename={(from, to) => onRename(`inputs.${from}`, `inputs.${to}`)}
          />
          <Field label={t("fieldNames.type")}>
            {(control) => (
              <select {...control} value={input.type} onChange={({ target }) => set("type", target.value)}>
                {INPUT_TYPES.map((type) => (
                  <option key={type} value={type}>
                    {t(`inputTypes.${type}`)}
                  </option>
                ))}
              </select>
            )}
          </Field>
          <FormControl
            field={{ ...toField(input), name: "default", label: undefined, required: false }}
            value={input.default}
            onChange={(value) => set("default", value)}
          />
        </div>
        <div className="flex items-center justify-between">
          <label className="flex min-h-6 items-center gap-2 text-[13px]">
            <input
              type="checkbox"
              checked={Boolean(input.optional)}
              onChange={({ target }) => set("optional", target.checked || undefined)}
            />
            {t("workflowEditor.optional")}
          </label>
          <IconButton
            icon={Trash2}
            label={t("workflowEditor.removeInput", { number })}
            className="-mr-2.5"
            onClick={() => onChange(inputs.toSpliced(index, 1))}
          />
        </div>
      </fieldset>
    </li>
  );
}

/** What is asked for whenever the workflow is run. */
export function InputsEditor(props: Props): ReactNode {
  const t = useTranslations("workflowEditor");
  const { inputs, onChange } = props;
  function add(): void {
    onChange([
      ...inputs,
      {
        name: freeName(
          "input",
          inputs.map(({ name }) => name),
        ),
        type: "text",
      },
    ]);
  }
  return (
    <section className="space-y-2">
      <h2 className="font-semibold">{t("inputs")}</h2>
      <p className="text-[13px] text-muted">{t("inputsHint")}</p>
      {inputs.length > 0 && (
        <ul className="card divide-y divide-line">
          {inputs.map((_input, index) => (
            <InputRow key={index} index={index} {...props} />
          ))}
        </ul>
      )}
      <Button icon={Plus} onClick={add}>
        {t("addInput")}
      </Button>
    </section>
  );
}
