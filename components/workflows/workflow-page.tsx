"use client";

import { Copy, Download, Pencil, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { Readable } from "@/lib/workflows/readable";
import type { RunPage } from "@/lib/workflows/run/runs";
import type { ScheduleView } from "@/lib/workflows/schedules/view";
import { useToast } from "../shell/toasts";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Link } from "../ui/link";
import { ErrorNotice } from "../ui/notice";
import { Page } from "../ui/page";
import { copyHref } from "./links";
import { RunButton } from "./run-button";
import { RunHistory } from "./run/run-rows";
import { Schedules } from "./schedules/schedules";
import { StepList } from "./step-outline";
import { useKeyed } from "./use-keyed";

interface Props {
  /** Null for a template, which has no history either. */
  id: string | null;
  workflow: Readable;
  schedules: ScheduleView[];
  history: RunPage | null;
}

export function WorkflowPage({ id, workflow, schedules, history }: Props): ReactNode {
  const t = useTranslations();
  const [router, toast] = [useRouter(), useToast()];
  const { busy, error, call } = useKeyed();
  const { name, description, inputs } = workflow;

  async function remove(): Promise<void> {
    const result = await call("delete_workflow", { name: id });
    if (!result?.ok) return;
    toast({ text: t("workflows.deleted", { name, count: schedules.length }), action: result.action });
    router.replace("/workflows");
  }

  return (
    <Page title={name} actions={<RunButton workflow={workflow} isPrimary />}>
      {(description || !id) && (
        <p className="-mt-2 whitespace-pre-line text-muted wrap-anywhere">
          {!id && <Badge>{t("workflows.template")}</Badge>} {description}
        </p>
      )}
      <div className="flex flex-wrap gap-2">
        {id && (
          <Link href={`/workflows/${id}/edit`} className="button">
            <Pencil />
            {t("common.edit")}
          </Link>
        )}
        <Link href={copyHref({ id, name })} className="button">
          <Copy />
          {t(id ? "workflows.duplicate" : "workflows.copy")}
        </Link>
        <a
          href={`/api/v1/workflows/export?${new URLSearchParams({ name: id ?? name })}`}
          download
          className="button"
        >
          <Download />
          {t("workflows.export")}
        </a>
        {id && (
          <Button look="quiet" icon={Trash2} busy={busy} className="text-bad" onClick={() => void remove()}>
            {t("common.delete")}
          </Button>
        )}
      </div>
      <ErrorNotice error={error} />
      <section className="space-y-2">
        <h2 className="font-semibold">{t("workflowEditor.steps")}</h2>
        <StepList workflow={workflow} />
      </section>
      <Schedules schedules={schedules} workflows={[{ id, name, inputs }]} isOfOne />
      {history && <RunHistory title={t("runs.history")} history={history} />}
    </Page>
  );
}
