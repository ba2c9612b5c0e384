"use client";

import { Clock } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { Notice } from "@/lib/office/notices/notice";
import { Dialog } from "../ui/dialog";
import { DialogForm } from "../ui/dialog-form";
import { Field } from "../ui/field";
import { Menu } from "../ui/menu";
import type { Api } from "../ui/use-api";

const TIMES = [
  ["tenMinutes", "in 10 minutes"],
  ["oneHour", "in 1 hour"],
  ["tomorrow", "tomorrow"],
] as const;

interface Props {
  notice: Notice;
  /** The caller shows its error. */
  api: Api;
  isCompact?: boolean;
  onDone?: () => void;
}

export function SnoozeMenu({ notice, api, isCompact, onDone }: Props): ReactNode {
  const t = useTranslations("notices");
  const [typed, setTyped] = useState<string | null>(null);
  function close(): void {
    setTyped(null);
    api.reset();
  }
  async function snooze(until: string): Promise<void> {
    if (!(await api.call("POST", `${notice.id}/snooze`, { until }))?.ok) return;
    close();
    onDone?.();
  }

  const items = [
    ...TIMES.map(([label, until]) => ({ label: t(label), onChoose: () => void snooze(until) })),
    { label: t("otherTime"), onChoose: () => setTyped("") },
  ];
  return (
    <>
      <Menu label={t("snooze")} icon={Clock} items={items} isCompact={isCompact} />
      {typed !== null && (
        <Dialog title={t("snooze")} onClose={close}>
          <DialogForm verb={t("snooze")} request={api} onSubmit={() => snooze(typed)} onCancel={close}>
            <Field label={t("until")} hint={t("untilHint")}>
              {(control) => (
                <input
                  {...control}
                  required
                  value={typed}
                  onChange={({ target }) => setTyped(target.value)}
                />
              )}
            </Field>
          </DialogForm>
        </Dialog>
      )}
    </>
  );
}
