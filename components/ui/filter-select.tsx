"use client";

import type { ReactNode } from "react";
import { useQuery } from "./use-query";

interface Props {
  /** The parameter of the address that it sets. */
  name: string;
  label: string;
  any: string;
  options: [value: string, label: string][];
}

export function FilterSelect({ name, label, any, options }: Props): ReactNode {
  const query = useQuery();
  return (
    <select
      className="input max-w-40"
      aria-label={label}
      value={query.get(name)}
      onChange={({ target }) => query.set({ [name]: target.value, cursor: null })}
    >
      <option value="">{any}</option>
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}
