"use client";

import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import { v4 as uuid } from "uuid";
import type { Reminder } from "@/lib/office/notices/reminder";
import { runTool } from "@/lib/server-actions/tools";
import { useToast } from "../shell/toasts";
import { useDates } from "../shell/viewer";
import { IconButton } from "../ui/button";
import { useRequest } from "../ui/use-request";
import { KindIcon } from "./kind-icon";

export function ReminderRow({ reminder }: { reminder: Reminder }): ReactNode {
  const t = useTranslations("notices");
  const { when } = useDates();
  const toast = useToast();
  const { busy, run } = useRequest();
  // In a chat the row is part of an old result, which the server does not draw again.
  const [isCancelled, setCancelled] = useState(false);
  const { id, next_at, repeat } = reminder;
  const text = reminder.text || t("reminder");
  async function cancel(): Promise<void> {
    const result = await run(() => runTool("cancel_reminder", { id }, uuid()));
    if (result) toast({ text: result.error?.message ?? t("cancelled"), action: result.action });
    if (result?.ok) setCancelled(true);
  }
  return (
    <li className="flex gap-3 py-3 pr-2 pl-5">
      <KindIcon kind="reminder" />
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p className={isCancelled ? "text-muted line-through" : ""}>{text}</p>
        <p className="text-xs text-muted">{[when(next_at), repeat].filter(Boolean).join(" · ")}</p>
      </div>
      <IconButton
        icon={X}
        label={t("cancel", { text })}
        busy={busy}
        disabled={isCancelled}
        onClick={() => void cancel()}
      />
    </li>
  );
}
