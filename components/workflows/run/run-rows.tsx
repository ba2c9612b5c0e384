"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { RunPage } from "@/lib/workflows/run/runs";
import type { RunBrief } from "@/lib/workflows/run/summary";
import { useDates } from "../../shell/viewer";
import { Badge, type Tone } from "../../ui/badge";
import { Link } from "../../ui/link";
import { Pager } from "../../ui/pager";
import { runHref } from "../links";
import { Section } from "../section";
import { usePlainMessage } from "../use-plain-message";

const TONES = {
  ...{ running: "accent", waiting: "accent", held: "accent", paused: "warn" },
  ...{ succeeded: "good", failed: "bad", cancelled: "neutral" },
} satisfies Record<string, Tone>;

export function RunBadge({ run: { state, waits_for: wait } }: { run: RunBrief }): ReactNode {
  const t = useTranslations("runs");
  const word = state !== "waiting" || !wait || wait === "card" ? state : wait === "later" ? "held" : "paused";
  return <Badge tone={TONES[word]}>{t(word)}</Badge>;
}

export function LastRun({ run }: { run: RunBrief }): ReactNode {
  const t = useTranslations("runs");
  const { when } = useDates();
  return (
    <Link href={runHref(run.run_id)} className="inline-block leading-6 hover:underline">
      {t("last", { when: when(run.created_at) })} <RunBadge run={run} />
    </Link>
  );
}

export function RunHistory({ title, history }: { title: string; history: RunPage }): ReactNode {
  const t = useTranslations("runs");
  const [{ when }, plain] = [useDates(), usePlainMessage()];
  return (
    <>
      <Section title={title} empty={t("none")}>
        {history.runs.map((run) => (
          <li key={run.run_id}>
            <Link href={runHref(run.run_id)} className="block px-4 py-2.5 -outline-offset-2 hover:bg-hover">
              <span className="flex flex-wrap items-center gap-x-2">
                <span className="min-w-0 truncate font-medium">{run.name}</span>
                <RunBadge run={run} />
                <span className="text-[13px] text-muted max-sm:w-full sm:ml-auto">
                  {[
                    run.state !== "succeeded" &&
                      run.step > 0 &&
                      t("progress", { step: run.step, count: run.step_count }),
                    run.due_at && t("bySchedule"),
                    when(run.created_at),
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </span>
              </span>
              {run.error && (
                <span className="block truncate text-[13px] text-muted">{plain(run.error.message)}</span>
              )}
            </Link>
          </li>
        ))}
      </Section>
      <Pager next={history.next_cursor} />
    </>
  );
}
