"use client";

import { useState } from "react";

export interface Selection {
  isOn: boolean;
  /** In the order shown. */
  ids: string[];
  /** With `isRange`, selects everything from the last one touched. */
  toggle: (id: string, isRange?: boolean) => void;
  set: (ids: string[] | null) => void;
}

/** Only items that are on the page count as selected, so a change never reaches one that a filter hides. */
export function useSelection(shown: string[]): Selection {
  const [chosen, set] = useState<string[] | null>(null);
  const toggle: Selection["toggle"] = (id, isRange) =>
    set((current) => {
      const others = (current ?? []).filter((other) => other !== id);
      const ends = [shown.indexOf(others.at(-1) ?? id), shown.indexOf(id)].sort((a, b) => a - b);
      if (isRange && ends[0] !== -1) return [...new Set([...others, ...shown.slice(ends[0], ends[1]! + 1)])];
      return current?.includes(id) ? others : [...others, id];
    });
  return { isOn: chosen !== null, ids: shown.filter((id) => chosen?.includes(id)), toggle, set };
}
