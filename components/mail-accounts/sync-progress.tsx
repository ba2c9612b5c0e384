"use client";

import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { MailAccountInfo } from "@/lib/office/messages/accounts/view";

export function SyncProgress({ account }: { account: MailAccountInfo }): ReactNode {
  const t = useTranslations("mailAccounts");
  const { email, fetched, to_fetch: total } = account;
  return (
    <p className="flex items-start gap-2 text-[13px] text-muted tabular-nums">
      <LoaderCircle className="mt-0.5 animate-spin" />
      <span className="min-w-0 wrap-anywhere">
        {total > 0 ? t("progress", { email, fetched, total }) : t("starting", { email })}
      </span>
    </p>
  );
}
