import { officePage, type Query } from "@/app/_pages/office-page";
import { titled } from "@/app/_pages/session";
import { readWorkflow } from "@/app/_pages/workflows";
import { EditorPage } from "@/components/workflows/editor/editor-page";
import type { Caller } from "@/lib/platform/auth/user";
import { runtime } from "@/lib/shared-runtime";
import type { Readable } from "@/lib/workflows/readable";

export const generateMetadata = titled("workflows");

async function startFrom(caller: Caller, { chat, copy }: Query): Promise<Readable & { remarks?: string[] }> {
  const { workflows, workflowEditor } = runtime();
  if (copy) return (await readWorkflow(caller, copy)).workflow;
  if (!chat) return { name: "", inputs: [], steps: [] };
  const draft = await workflows.draftFromChat(caller.user, chat);
  return { ...workflowEditor.readable(draft), remarks: draft.remarks };
}

export default officePage(async (caller, query) => {
  const { workflowEditor } = runtime();
  const { remarks, ...start } = await startFrom(caller, query);
  const draftName = `new:${query.copy ?? query.chat ?? ""}`;
  return (
    <EditorPage
      key={draftName}
      {...{ id: null, version: 0, draftName, remarks }}
      workflow={{ ...start, name: await workflowEditor.freeName(caller.user, start.name) }}
      palette={workflowEditor.palette(caller.user)}
    />
  );
});
