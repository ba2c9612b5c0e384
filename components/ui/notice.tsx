"use client";

import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { ErrorBody } from "@/lib/platform/errors";
import { type Tone, TONES } from "./badge";

const ICONS = { neutral: Info, accent: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

export function Notice({
  tone,
  role,
  children,
}: {
  tone: Tone;
  role?: "alert" | "status";
  children: ReactNode;
}): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div role={role} className={`flex gap-2 rounded-md px-3 py-2 text-[13px] ${TONES[tone]}`}>
      <Icon className="mt-0.5" />
      <div className="min-w-0 flex-1 whitespace-pre-line wrap-anywhere">{children}</div>
    </div>
  );
}

export function ErrorNotice({ error }: { error: ErrorBody | null | undefined }): ReactNode {
  const t = useTranslations("common");
  if (!error) return null;
  const isInTheLog = error.code === "INTERNAL_ERROR" && error.request_id;
  return (
    <Notice tone="bad" role="alert">
      {error.message}
      {isInTheLog && <div className="text-xs">{t("reference", { id: error.request_id })}</div>}
    </Notice>
  );
}
