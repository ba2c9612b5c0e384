"use client";

import { lazy, type ReactNode, Suspense } from "react";
import { useTranslations } from "use-intl";
import type { NewReminder } from "@/lib/office/notices/create-reminder";
import type { ReminderList } from "@/lib/office/notices/list-reminders";
import type { Action } from "@/lib/tools/results";
import { PreviewBody } from "../approvals/preview-body";
import type { Cards } from "../chat/cards";
import { ListCard } from "../chat/list-card";

const AskChannel = lazy(async () => ({ default: (await import("./ask-channel")).AskChannel }));
const ReminderRow = lazy(async () => ({ default: (await import("./reminder-row")).ReminderRow }));

function RemindersCard({
  tool,
  data: { reminders, total },
}: {
  tool: string;
  data: ReminderList;
}): ReactNode {
  const t = useTranslations("notices");
  return (
    <ListCard tool={tool} title={t("reminders")} items={reminders} total={total} empty={t("noReminders")}>
      {(shown) => (
        <ul className="divide-y divide-line">
          <Suspense>
            {shown.map((reminder) => (
              <ReminderRow key={reminder.id} reminder={reminder} />
            ))}
          </Suspense>
        </ul>
      )}
    </ListCard>
  );
}

function ReminderReceipt({ action }: { action: Action }): ReactNode {
  const { channel } = action.result as NewReminder;
  return (
    <>
      <PreviewBody preview={action.preview} />
      <Suspense>{channel === null && <AskChannel className="border-t border-line pt-3" />}</Suspense>
    </>
  );
}

export const NOTICE_CARDS: Cards = {
  results: { list_reminders: RemindersCard },
  receipts: { create_reminder: ReminderReceipt },
};
