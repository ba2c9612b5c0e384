"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { ErrorBody } from "@/lib/platform/errors";
import { Button } from "./button";
import { ErrorNotice } from "./notice";

interface Props {
  verb: string;
  isDanger?: boolean;
  isDisabled?: boolean;
  cancelLabel?: string;
  request: { busy: boolean; error: ErrorBody | null };
  onSubmit: () => unknown;
  onCancel: () => void;
  /** A further button, after the first. */
  wayOut?: ReactNode;
  children: ReactNode;
}

export function DialogForm({
  verb,
  isDanger,
  isDisabled,
  cancelLabel,
  request,
  onSubmit,
  onCancel,
  wayOut,
  children,
}: Props): ReactNode {
  const t = useTranslations("common");
  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
      <ErrorNotice error={request.error} />
      <div className="flex flex-wrap gap-2">
        <Button
          type="submit"
          look={isDanger ? "danger" : "primary"}
          busy={request.busy}
          disabled={isDisabled}
        >
          {verb}
        </Button>
        {wayOut}
        <Button onClick={onCancel}>{cancelLabel ?? t("cancel")}</Button>
      </div>
    </form>
  );
}
