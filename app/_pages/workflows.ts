import type { Caller } from "@/lib/platform/auth/user";
import { runtime } from "@/lib/shared-runtime";
import type { Readable } from "@/lib/workflows/readable";
import type { WorkflowList } from "@/lib/workflows/list-workflows";
import { read } from "./office-page";

/** A workflow by its id or its name. A template has no id. */
export async function readWorkflow(
  caller: Caller,
  name: string,
): Promise<{ id: string | null; version: number; workflow: Readable } & Pick<WorkflowList, "schedules">> {
  const { workflows, schedules } = await read<WorkflowList>(caller, "list_workflows", { name });
  const { id, version, description, ...definition } = workflows[0]!;
  const workflow = runtime().workflowEditor.readable({
    ...definition,
    description: description ?? undefined,
  });
  return { id, version, workflow, schedules };
}
