"use client";

import type { ChangeEvent, ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { FieldSpec } from "@/lib/tools/forms";
import type { Messages } from "../i18n/catalog";
import { Field } from "../ui/field";
import { DatePicker } from "./date-picker";
import { isDateField } from "./form-values";

interface Props {
  field: FieldSpec;
  value: string;
  isInvalid: boolean;
  /** Left empty, it keeps what is stored. */
  keepsIfEmpty: boolean;
  /** The form names a message to reply to. */
  isReply: boolean;
  onChange: (value: string) => void;
}

export function useValueLabel(): (value: string) => string {
  const t = useTranslations("values");
  return (value) => (t.has(value as keyof Messages["values"]) ? t(value as keyof Messages["values"]) : value);
}

function hintFor({ field, keepsIfEmpty, isReply }: Props): keyof Messages["form"] | undefined {
  if (field.name === "reply_to_id") return "none";
  if (isReply && ["to_user", "subject"].includes(field.name)) return "fromOriginal";
  if (field.kind === "list") return field.required ? "peopleHint" : undefined;
  if (keepsIfEmpty) return "unchanged";
  if (isDateField(field)) return "dateHint";
  return field.name === "repeat" ? "repeatHint" : undefined;
}

export function FormControl(props: Props): ReactNode {
  const { field, value, isInvalid, onChange } = props;
  const t = useTranslations();
  const labelOf = useValueLabel();
  const { name, label, kind, required, values, choices } = field;

  if (kind === "switch") {
    return (
      <label className="flex items-center gap-2 self-end py-1.5">
        <input
          type="checkbox"
          checked={value === "true"}
          onChange={({ target }) => onChange(target.checked ? "true" : "")}
        />
        {label}
      </label>
    );
  }

  const shared = {
    ...{ name, value, required, "aria-invalid": isInvalid },
    onChange: ({ target }: ChangeEvent<{ value: string }>) => onChange(target.value),
  };
  const isDate = isDateField(field);
  const isWide = required || kind === "long" || name === "title" || name === "subject";
  const hint = hintFor(props);
  const placeholder = hint && t(`form.${hint}`);
  const options = choices ?? values?.map((option) => ({ value: option, label: labelOf(option) }));

  return (
    <Field label={label} className={isWide ? "sm:col-span-2" : ""}>
      {(control) => {
        if (kind === "long")
          return <textarea {...control} {...shared} placeholder={placeholder} rows={required ? 5 : 2} />;
        if (kind === "select") {
          return (
            <select {...control} {...shared}>
              <option value="">{required ? t("common.choose") : (placeholder ?? t("form.automatic"))}</option>
              {/* Such as a message that is older than those offered. */}
              {value && choices?.every((choice) => choice.value !== value) && <option>{value}</option>}
              {options?.map((option) => (
                <option key={option.value} value={option.value}>
                  {option.label}
                </option>
              ))}
            </select>
          );
        }
        const list = choices && `${control.id}-choices`;
        return (
          <div className="relative">
            <input
              {...control}
              {...shared}
              type={kind === "number" ? "number" : "text"}
              autoComplete="off"
              placeholder={placeholder}
              list={list}
            />
            {list && (
              <datalist id={list}>
                {choices.map((choice) => (
                  <option key={choice.value} {...choice} />
                ))}
              </datalist>
            )}
            {isDate && <DatePicker value={value} onChange={onChange} />}
          </div>
        );
      }}
    </Field>
  );
}
