import { notFound } from "next/navigation";
import { officePage } from "@/app/_pages/office-page";
import { titled } from "@/app/_pages/session";
import { readWorkflow } from "@/app/_pages/workflows";
import { EditorPage } from "@/components/workflows/editor/editor-page";
import { runtime } from "@/lib/shared-runtime";

export const generateMetadata = titled("workflows");

export default officePage(async (caller, query) => {
  const { id, version, workflow } = await readWorkflow(caller, query.id!);
  if (!id) notFound();
  const palette = runtime().workflowEditor.palette(caller.user);
  return <EditorPage key={id} draftName={id} {...{ id, version, workflow, palette }} />;
});
