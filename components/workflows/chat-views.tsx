"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { Action } from "@/lib/tools/results";
import type { WorkflowList } from "@/lib/workflows/list-workflows";
import type { ScheduleView } from "@/lib/workflows/schedules/view";
import { PreviewBody } from "../approvals/preview-body";
import { ListCard } from "../chat/list-card";
import { Link } from "../ui/link";
import { type Saved, workflowHref } from "./links";
import { ScheduleFacts } from "./schedules/schedule-row";
import { WorkflowRow } from "./workflow-row";

export function WorkflowsCard({
  tool,
  data: { workflows, schedules },
}: {
  tool: string;
  data: WorkflowList;
}): ReactNode {
  const t = useTranslations();
  return (
    <>
      {schedules.length > 0 && (
        <ListCard tool="list_schedules" title={t("schedules.title")} items={schedules} empty="">
          {(shown) =>
            shown.map((schedule) => (
              <div key={schedule.id} className="px-4 py-2.5">
                <ScheduleFacts {...{ schedule, workflows }} />
              </div>
            ))
          }
        </ListCard>
      )}
      <ListCard tool={tool} title={t("nav.workflows")} items={workflows} empty={t("workflows.none")}>
        {(shown) => (
          <ul className="divide-y divide-line">
            {shown.map((workflow) => (
              <WorkflowRow key={workflow.name} workflow={{ ...workflow, stepCount: workflow.steps.length }} />
            ))}
          </ul>
        )}
      </ListCard>
    </>
  );
}

export function SavedReceipt({ action }: { action: Action }): ReactNode {
  const t = useTranslations();
  const href = workflowHref((action.result as Saved).workflow);
  return (
    <>
      <PreviewBody preview={action.preview} />
      <div className="flex gap-2">
        <Link href={href} className="button">
          {t("common.open")}
        </Link>
        <Link href={`${href}/edit`} className="button">
          {t("common.edit")}
        </Link>
      </div>
    </>
  );
}

export function ScheduleReceipt({ action }: { action: Action }): ReactNode {
  const t = useTranslations("schedules");
  const { schedule } = action.result as { schedule: ScheduleView };
  return (
    <>
      {/* What was approved once stays in sight, word for word. */}
      {schedule.standing === "approved" ? (
        <PreviewBody preview={action.preview} />
      ) : (
        <ScheduleFacts schedule={schedule} />
      )}
      <Link href="/workflows" className="link w-fit text-[13px]">
        {t("all")}
      </Link>
    </>
  );
}
