"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { SyncedCalendar } from "@/lib/office/calendar/sync/view";
import { useDates } from "../shell/viewer";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { ErrorNotice, Notice } from "../ui/notice";
import { useApi } from "../ui/use-api";
import { ProblemList } from "./problem-list";
import { useMakeDefault } from "./use-make-default";

interface Props {
  calendar: SyncedCalendar;
  /** What is wrong with the whole connection, and is said once above. */
  sharedProblem: string | null;
}

export function CalendarState({ calendar, sharedProblem }: Props): ReactNode {
  const t = useTranslations("sync");
  const { when } = useDates();
  const [discarding, choosing] = [useApi("calendars"), useMakeDefault()];
  const { id, name, read_only, is_default, synced_at, problem, waiting, refused, unread } = calendar;
  return (
    <li className="space-y-2">
      <div className="flex min-h-8 flex-wrap items-center gap-x-2">
        <span className="max-w-full truncate">{name}</span>
        {read_only && <Badge>{t("readOnly")}</Badge>}
        {is_default && <Badge tone="accent">{t("isDefault")}</Badge>}
        {waiting > 0 && <Badge tone="warn">{t("waiting", { count: waiting })}</Badge>}
        <span className="grow text-xs text-muted">
          {synced_at ? t("syncedAt", { when: when(synced_at) }) : t(problem ? "neverSynced" : "syncing")}
        </span>
        {!read_only && !is_default && (
          <Button
            look="quiet"
            busy={choosing.busy}
            className="-mx-2"
            onClick={() => void choosing.choose(id)}
          >
            {t("makeDefault")}
          </Button>
        )}
      </div>
      {problem && problem !== sharedProblem && refused.length === 0 && <Notice tone="bad">{problem}</Notice>}
      {refused.map(({ event_id, title, is_deletion, reason }) => (
        <Notice key={event_id} tone="bad">
          <p className="font-medium">
            {t(is_deletion ? "refusedDeletion" : "refusedChange", { title: title || t("untitled") })}
          </p>
          <p>
            {reason} {t("refusedHint")}
          </p>
          <Button
            className="mt-2"
            busy={discarding.busy}
            onClick={() => void discarding.call("DELETE", `refused/${event_id}`)}
          >
            {t("discard")}
          </Button>
        </Notice>
      ))}
      <ProblemList problems={unread} />
      <ErrorNotice error={discarding.error ?? choosing.error} />
    </li>
  );
}
