"use client";

import { type ReactNode, use } from "react";
import { ReferencesContext } from "../../tools/control-props";
import { SourcesContext } from "./sources";

/** The options of a select that picks a reference. One that was written elsewhere stays among them. */
export function ReferenceOptions({ value, onlyLists }: { value: string; onlyLists?: boolean }): ReactNode {
  const { describe } = use(ReferencesContext)!;
  const sources = use(SourcesContext)
    .map(({ title, offers }) => ({
      title,
      offers: offers.filter(
        ({ isList, reference }) => !onlyLists || (isList && !/^\$item\b/.test(reference)),
      ),
    }))
    .filter(({ offers }) => offers.length > 0);
  const isOffered = sources.some(({ offers }) => offers.some(({ reference }) => reference === value));
  return (
    <>
      {value && !isOffered && <option value={value}>{describe(value)}</option>}
      {sources.map(({ title, offers }) => (
        <optgroup key={title} label={title}>
          {offers.map(({ reference, fullLabel }) => (
            <option key={reference} value={reference}>
              {fullLabel}
            </option>
          ))}
        </optgroup>
      ))}
    </>
  );
}
