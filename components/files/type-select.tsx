"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { FileInfo } from "@/lib/office/files/file";
import { nameOf } from "@/lib/office/files/names";
import { useFileActions } from "./use-file-actions";

const TYPES: FileInfo["doc_type"][] = ["report", "meeting", "spec", "other"];

export function TypeSelect({
  file: { path, doc_type },
  className,
}: {
  file: FileInfo;
  className: string;
}): ReactNode {
  const t = useTranslations();
  const { setType } = useFileActions();
  return (
    <select
      aria-label={t("files.typeOf", { name: nameOf(path) })}
      value={doc_type}
      onChange={({ target }) => void setType(path, target.value as FileInfo["doc_type"])}
      className={className}
    >
      {TYPES.map((type) => (
        <option key={type} value={type}>
          {t(`values.${type}`)}
        </option>
      ))}
    </select>
  );
}
