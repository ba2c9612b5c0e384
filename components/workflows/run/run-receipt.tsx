"use client";

import { type ReactNode, useEffect, useState } from "react";
import { useTranslations } from "use-intl";
import type { Action } from "@/lib/tools/results";
import type { RunSummary } from "@/lib/workflows/run/summary";
import type { RunView } from "@/lib/workflows/run/view";
import { ask } from "../../data/api";
import { useVisible } from "../../shell/use-visible";
import { useViewer } from "../../shell/viewer";
import { Link } from "../../ui/link";
import { runHref } from "../links";
import { RunProgress } from "./run-progress";

/** The run as it is now. Null if it is no longer kept. It is asked for again at each redraw, and never from a hidden tab. */
function useLiveRun(id: string): RunView | null | undefined {
  const [run, setRun] = useState<RunView | null>();
  const isWanted = useVisible() && run !== null && run?.state !== "succeeded";
  const viewer = useViewer();
  useEffect(() => {
    if (!isWanted) return;
    let isLatest = true;
    // The next redraw asks again.
    void ask<{ run: RunView }>(`runs/${id}?details=false`).then(
      ({ data, error }) =>
        isLatest && (data || error.code === "RESOURCE_NOT_FOUND") && setRun(data && data.run),
      () => {},
    );
    return () => void (isLatest = false);
  }, [id, viewer, isWanted]);
  return run;
}

export function RunReceipt({ action }: { action: Action }): ReactNode {
  const t = useTranslations();
  const { run_id: id, name } = action.result as RunSummary;
  const run = useLiveRun(id);
  if (run === null) return <p className="text-muted wrap-anywhere">{t("runs.gone", { name })}</p>;
  return (
    <>
      <Link href={runHref(id)} className="link w-fit font-medium wrap-anywhere">
        {name}
      </Link>
      {run ? <RunProgress run={run} /> : <p className="text-muted">{t("common.loading")}</p>}
    </>
  );
}
