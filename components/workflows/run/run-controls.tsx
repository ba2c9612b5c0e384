"use client";

import { RotateCw, SkipForward } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { steerRun } from "@/lib/server-actions/workflows";
import type { RunVerb } from "@/lib/workflows/run/runs";
import type { RunView } from "@/lib/workflows/run/view";
import { onSingleClick } from "../../approvals/card-buttons";
import { Button } from "../../ui/button";
import { ErrorNotice, Notice } from "../../ui/notice";
import { useRequest } from "../../ui/use-request";
import { usePlainMessage } from "../use-plain-message";

/** Why it does not go on, and what its owner can do. */
export function RunControls({ run }: { run: RunView }): ReactNode {
  const t = useTranslations();
  const plain = usePlainMessage();
  const { busy, error, run: request } = useRequest();
  const { state, waits_for: wait, is_stuck: isStuck } = run;
  const press = (verb: RunVerb) =>
    onSingleClick(() => void request(() => steerRun(run.run_id, verb, run.step)));
  const isPaused = wait === "declined" || wait === "expired" || wait === "unknown";
  return (
    <>
      {state === "failed" && (
        <Notice tone="bad">
          {[run.error && plain(run.error.message), isStuck && t("runs.failedHint")]
            .filter(Boolean)
            .join("\n")}
        </Notice>
      )}
      {isPaused && <Notice tone="warn">{t(`runs.${wait}`)}</Notice>}
      {state === "cancelled" && <Notice tone="neutral">{t("runs.cancelledHint")}</Notice>}
      <ErrorNotice error={error} />
      <div className="flex flex-wrap gap-2 empty:hidden">
        {isStuck && (
          <>
            <Button icon={RotateCw} disabled={busy} onClick={press("retry")}>
              {t("common.retry")}
            </Button>
            <Button icon={SkipForward} disabled={busy} onClick={press("skip")}>
              {t("runs.skip")}
            </Button>
          </>
        )}
        {run.can_cancel && (
          <Button look="quiet" disabled={busy} onClick={press("cancel")}>
            {t("runs.cancel")}
          </Button>
        )}
      </div>
    </>
  );
}
