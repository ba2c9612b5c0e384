import type { WorkflowView } from "@/lib/workflows/list-workflows";

type Named = Pick<WorkflowView, "id" | "name">;

/** What a list shows of a workflow. */
export type Listed = Omit<WorkflowView, "steps"> & { stepCount: number };

/** What save_workflow answers. */
export interface Saved {
  workflow: { id: string; name: string };
  remarks: string[];
}

export function workflowHref({ id, name }: Named): string {
  return `/workflows/${id ?? encodeURIComponent(name)}`;
}

export function copyHref({ id, name }: Named): string {
  return `/workflows/new?${new URLSearchParams({ copy: id ?? name })}`;
}

export function runHref(id: string): string {
  return `/workflows/runs/${id}`;
}
