"use client";

import { type ChangeEvent, type ReactNode, use, useState } from "react";
import { useTranslations } from "use-intl";
import type { FieldSpec } from "@/lib/tools/forms";
import type { Messages } from "../i18n/catalog";
import { Field } from "../ui/field";
import { type ControlProps, ReferencesContext } from "./control-props";
import { DatePicker } from "./date-picker";
import { fromText, isDateField, isSame, toText } from "./form-values";
import { useValueLabel } from "./labels";

type Props = ControlProps & { field: FieldSpec & { label: string } };

function hintFor({ field, value, keepsIfEmpty, isReply }: Props): keyof Messages["form"] | undefined {
  if (field.name === "reply_to_id" || (keepsIfEmpty && value === null)) return "none";
  if (isReply && ["to_user", "subject"].includes(field.name)) return "fromOriginal";
  if (field.kind === "list" && field.required) return field.name === "to_user" ? "peopleHint" : "listHint";
  if (field.kind === "list") return undefined;
  if (keepsIfEmpty) return "unchanged";
  if (isDateField(field)) return "dateHint";
  return field.name === "repeat" ? "repeatHint" : undefined;
}

/** A field that is typed or chosen. */
export function TextControl(props: Props): ReactNode {
  const { field, value, isInvalid, onChange } = props;
  const t = useTranslations();
  const labelOf = useValueLabel();
  const references = use(ReferencesContext);
  const { name, label, kind, required, choices } = field;

  // "a, " and "1." stay as they were typed, for as long as they stand for the value.
  const [typed, setTyped] = useState<string>();
  const text = typed !== undefined && isSame(fromText(field, typed), value) ? typed : toText(field, value);
  function onText(next: string): void {
    setTyped(next);
    onChange(fromText(field, next));
  }

  const isChosen = kind === "select" || kind === "switch";
  const isProse = kind === "long" || kind === "text";
  const shared = {
    ...{ name, required, value: text, "aria-invalid": isInvalid },
    onChange: ({ target }: ChangeEvent<{ value: string }>) =>
      onText(references && isProse ? references.retype(text, target.value) : target.value),
  };
  const isWide = required || kind === "long" || name === "title" || name === "subject";
  const hint = hintFor(props);
  const placeholder = hint && t(`form.${hint}`);
  const values = kind === "switch" ? ["true", "false"] : field.values;
  const options = choices ?? values?.map((option) => ({ value: option, label: labelOf(option) }));

  function draw(control: { id: string; className: string }): ReactNode {
    if (kind === "long" || kind === "json") {
      const rows = Math.max(kind === "json" ? 1 : required ? 5 : 2, Math.min(text.split("\n").length, 10));
      return <textarea {...control} {...shared} placeholder={placeholder} rows={rows} />;
    }
    if (isChosen) {
      return (
        <select {...control} {...shared}>
          <option value="">{required ? t("common.choose") : (placeholder ?? t("form.automatic"))}</option>
          {/* A reference, or a message that is older than those offered. */}
          {text && !options?.some((option) => option.value === text) && (
            <option value={text}>{references?.describe(text) ?? text}</option>
          )}
          {options?.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      );
    }
    const list = options && `${control.id}-choices`;
    return (
      <>
        <input
          {...control}
          {...shared}
          {...(kind === "number" && !references && { type: "number", step: "any" })}
          autoComplete="off"
          placeholder={placeholder}
          list={list}
        />
        {list && (
          <datalist id={list}>
            {options.map((option) => (
              <option key={option.value} {...option} />
            ))}
          </datalist>
        )}
        {isDateField(field) && <DatePicker value={text} onChange={onText} />}
      </>
    );
  }

  const meaning = isChosen || kind === "long" ? text : references?.describe(text);
  return (
    <Field
      label={label}
      hint={(meaning === text ? undefined : meaning) || field.hint}
      className={isWide ? "sm:col-span-2" : ""}
    >
      {(control) => (
        <div className="flex items-start gap-1">
          <div className="relative min-w-0 flex-1">{draw(control)}</div>
          {references && (
            <references.Inserter
              field={field}
              controlId={isChosen ? undefined : control.id}
              onText={onText}
            />
          )}
        </div>
      )}
    </Field>
  );
}
