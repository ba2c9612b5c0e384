"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { previewWhen } from "@/lib/server-actions/workflows";
import type { ScheduleView } from "@/lib/workflows/schedules/view";
import { useDates } from "../../shell/viewer";
import { Field } from "../../ui/field";
import { usePausedAnswer } from "../use-paused-answer";

interface Props {
  value: string;
  /** Given while the text is still the schedule's own, which is then not read again. */
  unchanged?: ScheduleView;
  onChange: (value: string) => void;
}

/** `isElsewhere` if the schedule keeps another zone than the one that these are shown in. */
export function NextRuns({ times, isElsewhere }: { times: string[]; isElsewhere?: boolean }): ReactNode {
  const t = useTranslations("schedules");
  const { when } = useDates();
  if (times.length === 0) return null;
  return (
    <p className="text-[13px] text-muted">
      {t(isElsewhere ? "nextHere" : "next")}
      {times.map((time, index) => (
        <span key={time} className="inline-block whitespace-pre">
          {when(time)}
          {index < times.length - 1 && " · "}
        </span>
      ))}
    </p>
  );
}

export function WhenField({ value, unchanged, onChange }: Props): ReactNode {
  const t = useTranslations("schedules");
  const { answer } = usePausedAnswer(unchanged ? "" : value.trim(), () => previewWhen(value));
  const read = unchanged ?? answer?.data;
  return (
    <div className="space-y-2">
      <Field label={t("when")}>
        {(control) => (
          <input
            {...control}
            name="when"
            required
            autoComplete="off"
            maxLength={200}
            placeholder={t("whenExample")}
            value={value}
            onChange={({ target }) => onChange(target.value)}
          />
        )}
      </Field>
      <div role="status" className="min-h-14 rounded-md bg-panel px-3 py-2 text-[13px] wrap-anywhere">
        {read ? (
          <>
            <p className="font-medium">{read.when}</p>
            <NextRuns times={read.next_runs} />
          </>
        ) : (
          <p className="text-muted">{answer?.error?.message ?? t("whenHint")}</p>
        )}
      </div>
    </div>
  );
}
