"use client";

import { lazy, type ReactNode, Suspense, use, useState } from "react";
import { type ControlProps, ReferencesContext } from "./control-props";
import { kindFor } from "./form-values";
import { useNameLabel } from "./labels";
import { TextControl } from "./text-control";

// Few forms have one, so the chat does not load it.
const NestedControl = lazy(async () => ({ default: (await import("./nested-control")).NestedControl }));

/** Any field of a tool's input. Its value changes only when it is edited. */
export function FormControl(props: ControlProps): ReactNode {
  const { field, value, keepsIfEmpty, onChange } = props;
  const byName = useNameLabel();
  const label = field.label ?? byName(field.name);
  const references = use(ReferencesContext);
  const fitting = kindFor(field, value);
  // JSON that is half typed must not turn into another control under the caret.
  const [wasJson, setWasJson] = useState(false);
  if (wasJson !== (fitting === "json" || (wasJson && value !== undefined))) setWasJson(!wasJson);
  const kind = wasJson ? "json" : fitting;

  // A checkbox cannot tell "no" from "left out".
  if (kind === "switch" && field.label && !field.required && !keepsIfEmpty && !references) {
    return (
      <label className="flex items-center gap-2 self-end py-1.5">
        <input
          type="checkbox"
          checked={value === true}
          onChange={({ target }) => onChange(target.checked || undefined)}
        />
        {label}
      </label>
    );
  }
  const shown = { ...props, field: { ...field, label, kind } };
  if (kind !== "group" && kind !== "rows" && kind !== "pairs") return <TextControl {...shown} />;
  return (
    <Suspense>
      <NestedControl {...shown} Control={FormControl} />
    </Suspense>
  );
}
