import { officePage } from "@/app/_pages/office-page";
import { titled } from "@/app/_pages/session";
import { readWorkflow } from "@/app/_pages/workflows";
import { WorkflowPage } from "@/components/workflows/workflow-page";
import { runtime } from "@/lib/shared-runtime";

export const generateMetadata = titled("workflows");

/** A template has its name in place of an id. */
export default officePage(async (caller, { id: address, cursor }) => {
  const { id, workflow, schedules } = await readWorkflow(caller, decodeURIComponent(address!));
  const history = id
    ? await runtime().runs.list(caller.user, { workflow_id: id, cursor, limit: "20" })
    : null;
  return <WorkflowPage {...{ id, workflow, schedules, history }} />;
});
