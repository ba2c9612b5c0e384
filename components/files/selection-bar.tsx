"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { Selection } from "../ui/use-selection";

interface Props {
  selection: Selection;
  shown: string[];
  total: number;
  /** What can be done to a selection. */
  children: ReactNode;
}

/** The head of a list. It is always there, so that rows do not jump when the first is ticked. */
export function SelectionBar({ selection: { ids, set }, shown, total, children }: Props): ReactNode {
  const t = useTranslations("files");
  const isAll = ids.length === shown.length;
  return (
    <div className="sticky top-0 z-10 flex h-10 items-center rounded-t-lg border-b border-line bg-raised pr-1">
      <label className="flex self-stretch px-3">
        <input
          type="checkbox"
          className="self-center"
          aria-label={t("selectAll")}
          checked={isAll}
          ref={(box) => void (box && (box.indeterminate = ids.length > 0 && !isAll))}
          onChange={() => set(ids.length > 0 ? null : shown)}
        />
      </label>
      <span role="status" className="flex-1 truncate text-xs text-muted tabular-nums">
        {ids.length > 0 ? t("selected", { count: ids.length }) : t("items", { count: total })}
      </span>
      {ids.length > 0 && children}
    </div>
  );
}
