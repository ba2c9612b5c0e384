"use client";

import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { FieldSpec } from "@/lib/tools/forms";
import { FormControl } from "./form-control";
import { type Input, isSame, toText } from "./form-values";

interface Props {
  tool: string;
  fields: FieldSpec[];
  input: Input;
  /** The field that an error names. */
  faulty?: string;
  onChange: (name: string, value: unknown) => void;
}

/** A tool's fields. Those that few calls need are folded away, unless they came filled in. */
export function FormFields({ tool, fields, input, faulty, onChange }: Props): ReactNode {
  const t = useTranslations("form");
  const [first] = useState(input);
  const folded = fields.filter((field) => field.rare && !toText(field, first[field.name]));
  const [isOpen, setOpen] = useState(false);
  const isNeeded = folded.some(({ name }) => name === faulty || !isSame(input[name], first[name]));
  if (isNeeded && !isOpen) setOpen(true);
  const labels = folded.flatMap(({ label }) => label ?? []);

  const grid = (shown: FieldSpec[]) => (
    <div className="grid gap-3 empty:hidden sm:grid-cols-2">
      {shown.map((field) => (
        <FormControl
          key={field.name}
          field={field}
          value={input[field.name]}
          isInvalid={faulty === field.name}
          keepsIfEmpty={tool.startsWith("update_") && field.name !== "scope"}
          isReply={Boolean(input.reply_to_id)}
          onChange={(value) => onChange(field.name, value)}
        />
      ))}
    </div>
  );

  return (
    <>
      {grid(fields.filter((field) => !folded.includes(field)))}
      {folded.length > 0 && (
        <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
          <summary className="w-fit cursor-pointer text-[13px] text-muted">
            {[...labels, ...(labels.length < folded.length ? [t("more")] : [])].join(" · ")}
          </summary>
          {isOpen && <div className="pt-3">{grid(folded)}</div>}
        </details>
      )}
    </>
  );
}
