"use client";

import { type ReactNode, useId } from "react";

/** For a name or an address, which the browser must not correct. */
export const VERBATIM = { autoComplete: "off", autoCapitalize: "none", spellCheck: false };

interface Props {
  label: string;
  hint?: string;
  className?: string;
  /** Gets the attributes that tie the control to its label and hint. */
  children: (control: { id: string; "aria-describedby"?: string; className: string }) => ReactNode;
}

export function Field({ label, hint, className = "", children }: Props): ReactNode {
  const id = useId();
  return (
    <div className={`min-w-0 space-y-1 ${className}`}>
      <label htmlFor={id} className="block text-[13px] font-medium">
        {label}
      </label>
      {children({ id, "aria-describedby": hint && `${id}-hint`, className: "input w-full" })}
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}
