"use server";

import type { Result } from "@/lib/tools/results";
import type { Findings, Inspection } from "@/lib/workflows/editor";
import type { RunVerb } from "@/lib/workflows/run/runs";
import type { StepView } from "@/lib/workflows/run/view";
import { act, ask } from "./act";

export async function checkWorkflow(input: object, id: string | null): Promise<Result<Findings>> {
  return ask(({ workflowEditor }, { user }) => workflowEditor.check(user, input, id));
}

export async function inspectWorkflowFile(file: Blob): Promise<Result<Inspection>> {
  return ask(async ({ workflowEditor }, { user }) =>
    workflowEditor.inspect(user, Buffer.from(await file.arrayBuffer())),
  );
}

export async function previewWhen(text: string): Promise<Result<{ when: string; next_runs: string[] }>> {
  return ask(async ({ workflows }, { user }) => workflows.previewWhen(user, text));
}

/** One step with its input and result, which a run's page loads only when the step is opened. */
export async function loadStep(runId: string, path: string): Promise<Result<StepView | undefined>> {
  const withInner = (step: StepView): StepView[] => [
    { ...step, steps: [] },
    ...step.steps.flatMap(withInner),
  ];
  return ask(async ({ runs }, { user }) =>
    (await runs.get(user, runId)).steps.flatMap(withInner).find((step) => step.path === path),
  );
}

export async function steerRun(id: string, verb: RunVerb, step: number): Promise<Result<void>> {
  return act(async ({ runs }, caller) => void (await runs.apply(caller, id, verb, { step })));
}
