"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { Action } from "@/lib/tools/results";
import { SendDialog } from "../../calendar/send-dialog";
import { useToast } from "../../shell/toasts";

interface Props {
  action: Action;
  onMade: () => void;
  onClose: () => void;
}

/** The card that approves a schedule's fixed messages once. Leaving it undecided declines it. */
export function ScheduleCard({ action, onMade, onClose }: Props): ReactNode {
  const t = useTranslations("schedules");
  const toast = useToast();
  function settle(isMade: boolean): void {
    if (!isMade) return;
    toast({ text: t("started") });
    onMade();
  }
  return (
    <SendDialog
      action={action}
      words={{ title: t("review"), back: t("back") }}
      onSettled={settle}
      onClose={onClose}
    />
  );
}
