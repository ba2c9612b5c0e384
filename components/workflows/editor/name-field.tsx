"use client";

import { type ReactNode, useRef } from "react";
import { isName } from "@/lib/workflows/language/references";
import { Field, VERBATIM } from "../../ui/field";

interface Props {
  label: string;
  value: string;
  required?: boolean;
  /** A rename to one of these would mix two things' references. */
  taken: string[];
  onChange: (name: string) => void;
  /** Once the field is left, so that references can follow. */
  onRename: (from: string, to: string) => void;
}

/** The one word by which references name an input or a result. */
export function NameField({ label, value, required, taken, onChange, onRename }: Props): ReactNode {
  const referredAs = useRef<string>(undefined);
  function leave(): void {
    const from = referredAs.current;
    if (from === undefined || !isName(value) || taken.includes(value)) return;
    referredAs.current = undefined;
    if (isName(from) && from !== value) onRename(from, value);
  }
  return (
    <Field label={label}>
      {(control) => (
        <input
          {...control}
          {...VERBATIM}
          {...{ value, required }}
          maxLength={60}
          onChange={({ target }) => {
            referredAs.current ??= value;
            onChange(target.value.replace(/\s/g, "_"));
          }}
          onBlur={leave}
        />
      )}
    </Field>
  );
}
