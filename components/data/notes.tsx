"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { ReadAs, ShownNote } from "@/lib/office/data/shapes";
import { Notice } from "../ui/notice";

interface Props {
  notes: ShownNote[];
  /** Absent if the table cannot be read again another way. */
  onChoose?: (column: string, as: ReadAs) => void;
}

const MOST_UNFOLDED = 2;

/** What may change the numbers is always in sight. The rest folds away if there is much of it. */
export function Notes({ notes, onChoose }: Props): ReactNode {
  const t = useTranslations("data");
  const line = ({ message, column, instead }: ShownNote, index: number) => (
    <p key={index}>
      {message}{" "}
      {onChoose && column && instead && (
        <button
          type="button"
          className="cursor-pointer font-medium underline underline-offset-2"
          onClick={() => onChoose(column, instead)}
        >
          {t(instead)}
        </button>
      )}
    </p>
  );
  const [warnings, others] = [
    notes.filter(({ warning }) => warning),
    notes.filter(({ warning }) => !warning),
  ];
  return (
    <>
      {warnings.length > 0 && <Notice tone="warn">{warnings.map(line)}</Notice>}
      <div className="text-xs text-muted wrap-anywhere empty:hidden">
        {others.length > MOST_UNFOLDED ? (
          <details>
            <summary className="cursor-pointer">{t("notes", { count: others.length })}</summary>
            {others.map(line)}
          </details>
        ) : (
          others.map(line)
        )}
      </div>
    </>
  );
}
