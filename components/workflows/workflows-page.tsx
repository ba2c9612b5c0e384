"use client";

import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { RunPage } from "@/lib/workflows/run/runs";
import type { ScheduleView } from "@/lib/workflows/schedules/view";
import { Link } from "../ui/link";
import { Page } from "../ui/page";
import { ImportButton } from "./import-button";
import type { Listed } from "./links";
import { RunHistory } from "./run/run-rows";
import { Schedules } from "./schedules/schedules";
import { Section } from "./section";
import { WorkflowRow } from "./workflow-row";

interface Props {
  workflows: Listed[];
  schedules: ScheduleView[];
  history: RunPage;
}

export function WorkflowsPage({ workflows, schedules, history }: Props): ReactNode {
  const t = useTranslations();
  const rows = (areOwn: boolean) =>
    workflows
      .filter(({ id }) => Boolean(id) === areOwn)
      .map((workflow) => <WorkflowRow key={workflow.id ?? workflow.name} workflow={workflow} />);
  const actions = (
    <>
      <ImportButton />
      <Link href="/workflows/new" data-look="primary" className="button">
        <Plus />
        {t("workflows.new")}
      </Link>
    </>
  );
  return (
    <Page title={t("nav.workflows")} actions={actions}>
      <Section title={t("workflows.mine")} empty={t("workflows.none")}>
        {rows(true)}
      </Section>
      <Schedules {...{ schedules, workflows }} />
      {rows(false).length > 0 && <Section title={t("workflows.templates")}>{rows(false)}</Section>}
      <RunHistory title={t("runs.recent")} history={history} />
    </Page>
  );
}
