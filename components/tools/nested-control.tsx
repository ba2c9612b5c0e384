"use client";

import { Plus, X } from "lucide-react";
import { type ComponentType, type ReactNode, use, useState } from "react";
import { useTranslations } from "use-intl";
import type { FieldSpec } from "@/lib/tools/forms";
import { Button, IconButton } from "../ui/button";
import { Field, VERBATIM } from "../ui/field";
import { type ControlProps, ReferencesContext } from "./control-props";
import { type Input, isSame, withField } from "./form-values";

interface Props extends ControlProps {
  field: FieldSpec & { label: string };
  /** Draws the fields inside, which may be nested in turn. */
  Control: ComponentType<ControlProps>;
}

type Pair = [name: string, value: unknown];

const unlessEmpty = (value: object) => (Object.keys(value).length > 0 ? value : undefined);

function Group({ field: { fields = [], required }, value, onChange, Control }: Props): ReactNode {
  const given = (value ?? {}) as Input;
  return (
    <div className="grid gap-3 sm:grid-cols-2">
      {fields.map((inner) => (
        <Control
          key={inner.name}
          // A group that is left out needs none of its fields.
          field={{ ...inner, required: inner.required && (required || Boolean(value)) }}
          value={given[inner.name]}
          onChange={(next) => onChange(unlessEmpty(withField(given, inner.name, next)))}
        />
      ))}
    </div>
  );
}

function Lines<Line>({
  label,
  lines,
  blank,
  onChange,
  children,
}: {
  label: string;
  lines: Line[];
  blank: Line;
  onChange: (lines: Line[]) => void;
  children: (line: Line, change: (line: Line) => void) => ReactNode;
}): ReactNode {
  const t = useTranslations("form");
  return (
    <>
      {lines.map((line, index) => (
        <div key={index} className="flex items-start gap-1 border-b border-line pb-3">
          <div className="min-w-0 flex-1">{children(line, (next) => onChange(lines.with(index, next)))}</div>
          <IconButton
            icon={X}
            label={t("removeRow", { label, number: index + 1 })}
            onClick={({ currentTarget }) => {
              currentTarget.closest("fieldset")?.querySelector<HTMLElement>(":scope > button")?.focus();
              onChange(lines.toSpliced(index, 1));
            }}
          />
        </div>
      ))}
      <Button icon={Plus} aria-label={t("addTo", { label })} onClick={() => onChange([...lines, blank])}>
        {t("add")}
      </Button>
    </>
  );
}

function Rows({ field, value, onChange, Control }: Props): ReactNode {
  // Short fields share a line, whether or not they must be filled in.
  return (
    <Lines
      label={field.label}
      lines={(value ?? []) as unknown[]}
      blank={{}}
      onChange={(rows) => onChange(unlessEmpty(rows))}
    >
      {(row, change) => (
        <div className="sm:*:flex sm:*:flex-wrap sm:*:*:flex-[1_1_9rem] sm:*:*:has-[textarea,fieldset]:basis-full">
          <Group field={field} value={row} onChange={(next) => change(next ?? {})} Control={Control} />
        </div>
      )}
    </Lines>
  );
}

function Pairs({ field, value, onChange, Control }: Props): ReactNode {
  const t = useTranslations("fieldNames");
  const toValue = (pairs: Pair[]) =>
    unlessEmpty(Object.fromEntries(pairs.flatMap(([name, item]) => (name ? [[name, item ?? ""]] : []))));
  // A line that has no name yet, or that of another, is in no object.
  const [typed, setTyped] = useState<Pair[]>([]);
  const pairs = isSame(toValue(typed), value) ? typed : Object.entries(value ?? {});
  function change(next: Pair[]): void {
    setTyped(next);
    onChange(toValue(next));
  }
  return (
    <Lines<Pair> label={field.label} lines={pairs} blank={["", undefined]} onChange={change}>
      {([name, item], changePair) => (
        <div className="grid gap-3 sm:grid-cols-2">
          <Field label={t("name")}>
            {(control) => (
              <input
                {...control}
                {...VERBATIM}
                required
                value={name}
                onChange={({ target }) => changePair([target.value, item])}
              />
            )}
          </Field>
          <Control field={field.fields![0]!} value={item} onChange={(next) => changePair([name, next])} />
        </div>
      )}
    </Lines>
  );
}

/** An object, or a list of objects. */
export function NestedControl(props: Props): ReactNode {
  const { field, isInvalid, onChange } = props;
  const references = use(ReferencesContext);
  const Inside = field.kind === "rows" ? Rows : field.kind === "pairs" ? Pairs : Group;
  return (
    <fieldset
      className={`min-w-0 space-y-3 rounded-md border px-3 pt-1 pb-3 sm:col-span-2 ${isInvalid ? "border-bad" : "border-line"}`}
    >
      <legend className="mb-0 flex items-center gap-1 px-1 text-[13px] font-medium">
        {field.label}
        {references && <references.Inserter field={field} onText={onChange} />}
      </legend>
      <Inside {...props} />
    </fieldset>
  );
}
