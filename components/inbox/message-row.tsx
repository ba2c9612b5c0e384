"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { MessageSummary } from "@/lib/office/messages/message";
import { useDates } from "../shell/viewer";
import { Badge } from "../ui/badge";
import { Link } from "../ui/link";

export function MessageRow({
  message,
  isSent = false,
}: {
  message: MessageSummary;
  isSent?: boolean;
}): ReactNode {
  const t = useTranslations();
  const { when } = useDates();
  const { id, from, to, subject, snippet, sent_at, unread, channel, sample } = message;
  return (
    <Link href={`/inbox/${id}`} className="flex gap-2.5 py-2.5 pr-4 pl-3 hover:bg-hover">
      <span className={`mt-1.5 size-2 shrink-0 rounded-full ${unread ? "bg-accent" : ""}`}>
        {unread && <span className="sr-only">{t("inbox.unread")}</span>}
      </span>
      <div className="min-w-0 flex-1">
        <div className="flex items-center gap-2">
          <span className={`truncate ${unread ? "font-semibold" : "font-medium"}`}>
            {isSent ? t("inbox.to", { names: to.map(({ name }) => name).join(", ") }) : from.name}
          </span>
          {channel !== "internal" && <Badge>{t(`values.${channel}`)}</Badge>}
          {sample && <Badge>{t("common.sample")}</Badge>}
          <span className="ml-auto shrink-0 text-xs text-muted">{when(sent_at)}</span>
        </div>
        <p className="truncate text-[13px] text-muted">
          {subject && <span className="text-ink">{subject} · </span>}
          {snippet}
        </p>
      </div>
    </Link>
  );
}
