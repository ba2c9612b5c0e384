"use client";

import { Download, Undo2, Upload } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useTranslations } from "use-intl";
import type { CalendarInfo } from "@/lib/office/calendar/calendars";
import type { CalendarImport } from "@/lib/office/calendar/import-calendar";
import { decide } from "@/lib/server-actions/tools";
import type { Action, Result } from "@/lib/tools/results";
import { Section } from "../settings/section";
import { useToast } from "../shell/toasts";
import { Button } from "../ui/button";
import { ErrorNotice, Notice } from "../ui/notice";
import { useApi } from "../ui/use-api";
import { useRequest } from "../ui/use-request";
import { ProblemList } from "./problem-list";

export function FilesSection({ calendars }: { calendars: CalendarInfo[] }): ReactNode {
  const t = useTranslations();
  const toast = useToast();
  const [importing, undoing] = [useApi("calendars"), useRequest()];
  const [result, setResult] = useState<Result<CalendarImport> | null>(null);
  const picker = useRef<HTMLInputElement>(null);

  async function upload(file: File): Promise<void> {
    setResult(null);
    undoing.reset();
    setResult(await importing.call("POST", `import?${new URLSearchParams({ name: file.name })}`, file));
  }

  async function undo({ id }: Action): Promise<void> {
    if (!(await undoing.run(() => decide(id, "undo")))?.ok) return;
    toast({ text: t("states.undone") });
    setResult(null);
  }

  const report = result?.data;
  const hasChanged = report ? report.added + report.updated > 0 : false;
  return (
    <Section id="import" title={t("sync.files")} hint={t("sync.filesHint")}>
      <div className="flex flex-wrap justify-between gap-2">
        <input
          ref={picker}
          type="file"
          accept=".ics,.ical,.ifb,text/calendar"
          hidden
          onChange={({ target }) => {
            if (target.files?.[0]) void upload(target.files[0]);
            target.value = "";
          }}
        />
        <Button icon={Upload} busy={importing.busy} onClick={() => picker.current?.click()}>
          {t("sync.import")}
        </Button>
        <form action="/api/v1/calendars/export" className="flex min-w-0 gap-2">
          <select name="calendar_id" aria-label={t("sync.exportWhich")} className="input w-44 min-w-0">
            <option value="">{t("sync.allCalendars")}</option>
            {calendars.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
          <Button type="submit" icon={Download}>
            {t("sync.export")}
          </Button>
        </form>
      </div>
      {report && (
        <div className="space-y-2">
          <Notice tone={hasChanged ? "good" : "neutral"} role="status">
            {t("sync.imported", {
              name: report.name,
              added: report.added,
              updated: report.updated,
              unchanged: report.unchanged,
            })}
          </Notice>
          <ProblemList
            count={report.problem_count}
            problems={report.problems.map(({ message, ...rest }) => ({ ...rest, reason: message }))}
          />
          {hasChanged && result.action?.can_undo && (
            <Button icon={Undo2} busy={undoing.busy} onClick={() => void undo(result.action!)}>
              {t("card.undo")}
            </Button>
          )}
        </div>
      )}
      <ErrorNotice error={importing.error ?? undoing.error} />
    </Section>
  );
}
