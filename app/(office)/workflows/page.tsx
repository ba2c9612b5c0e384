import { officePage, read } from "@/app/_pages/office-page";
import { titled } from "@/app/_pages/session";
import { WorkflowsPage } from "@/components/workflows/workflows-page";
import { runtime } from "@/lib/shared-runtime";
import type { WorkflowList } from "@/lib/workflows/list-workflows";

export const generateMetadata = titled("workflows");

export default officePage(async (caller, { cursor }) => {
  const { workflows, schedules } = await read<WorkflowList>(caller, "list_workflows", {});
  return (
    <WorkflowsPage
      workflows={workflows.map(({ steps, ...workflow }) => ({ ...workflow, stepCount: steps.length }))}
      schedules={schedules}
      history={await runtime().runs.list(caller.user, { cursor, limit: "10" })}
    />
  );
});
