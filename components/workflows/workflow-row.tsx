"use client";

import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { Link } from "../ui/link";
import { copyHref, type Listed, workflowHref } from "./links";
import { RunButton } from "./run-button";
import { LastRun } from "./run/run-rows";

export function WorkflowRow({ workflow }: { workflow: Listed }): ReactNode {
  const t = useTranslations("workflows");
  const { id, name, description, stepCount, last_run: last } = workflow;
  return (
    <li className="flex items-center gap-2 px-4 py-2.5">
      <div className="min-w-0 flex-1 space-y-0.5 wrap-anywhere">
        <Link href={workflowHref(workflow)} className="block min-h-6 w-fit font-medium hover:underline">
          {name}
        </Link>
        {description && <p className="line-clamp-2 text-[13px] text-muted">{description}</p>}
        {id && (
          <p className="flex flex-wrap items-center gap-x-3 text-[13px] text-muted">
            <span>{t("stepCount", { count: stepCount })}</span>
            {last ? <LastRun run={last} /> : t("neverRun")}
          </p>
        )}
      </div>
      {!id && (
        <Link
          href={copyHref(workflow)}
          data-look="quiet"
          className="button"
          aria-label={t("copyNamed", { name })}
        >
          <Copy />
          <span className="max-sm:hidden">{t("copy")}</span>
        </Link>
      )}
      <RunButton workflow={workflow} />
    </li>
  );
}
