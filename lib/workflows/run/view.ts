// A run step by step, as pages and the terminal show it.
import type { User } from "@/lib/platform/auth/user";
import { withOffset } from "@/lib/platform/dates/zone";
import type { Run } from "@/lib/platform/db/generated/client";
import type { ErrorBody } from "@/lib/platform/errors";
import type { Ledger } from "@/lib/tools/ledger/ledger";
import { present } from "@/lib/tools/ledger/present";
import type { Action } from "@/lib/tools/results";
import type { DeclaredInput } from "../language/definition";
import { ENDED, type Program, type Prompt } from "./create";
import { latestOf, type Skipped, stepKey, type StepRow } from "./stint";
import { PAUSES, type RunBrief, toBrief } from "./summary";

export interface StepView {
  /** "3" is the third step, "3#2" its second item, and "3/1" the first step of the workflow that it calls. */
  path: string;
  tool: string;
  title: string;
  as: string | null;
  state: StepRow["state"] | "not-started" | "cancelled";
  skipped: Skipped | null;
  /** For a loop: the length of its list. Items that its condition left out have no entry. */
  item_count: number | null;
  /** Null unless details were asked for. */
  input: unknown;
  result: unknown;
  error: ErrorBody | null;
  tries: number;
  retry_at: string | null;
  /** From its start to its end, any wait for a card included. */
  ms: number | null;
  /** Its card or receipt. */
  action: Action | null;
  /** Its items, or the steps of the workflow that it calls. */
  steps: StepView[];
}

export interface RunView extends RunBrief {
  inputs: Record<string, unknown>;
  /** Those that its workflow asked for. */
  declared_inputs: Pick<DeclaredInput, "name" | "label">[];
  /** Empty unless details were asked for. */
  outputs: Record<string, unknown>;
  /** For a schedule's prompt, which has no steps. */
  chat_id: string | null;
  steps: StepView[];
  can_cancel: boolean;
  /** Retry and Skip apply. */
  is_stuck: boolean;
}

/** A prompt is retried in its chat, and a run that could not begin has no step to try. */
export function isStuck({ state, waitsFor, program }: Run): boolean {
  if (!(program as Partial<Program>).main?.steps.length) return false;
  return state === "failed" || PAUSES.includes(waitsFor ?? "");
}

const parentOf = (path: string) => path.replace(/[#/]?\d+$/, "");

export async function viewRun(ledger: Ledger, user: User, run: Run, hasDetails: boolean): Promise<RunView> {
  const { db } = ledger.platform;
  const program = run.program as unknown as Program | Prompt;
  const rows = (await db.runStep.findMany({
    where: { runId: run.id },
    orderBy: { position: "asc" },
    omit: { result: !hasDetails },
  })) as StepRow[];
  const actionRows = await db.action.findMany({ where: { runId: run.id } });
  const actions = await present(ledger, user, actionRows);

  const byPath = new Map(rows.map((row) => [row.path, row]));
  const children = new Map<string, StepRow[]>();
  for (const row of rows)
    if (!children.get(parentOf(row.path))?.push(row)) children.set(parentOf(row.path), [row]);

  function toView(path: string, tool: string, as?: string): StepView {
    const row = byPath.get(path);
    const action = actions[actionRows.indexOf(latestOf(actionRows, stepKey(run.id, path))!)] ?? null;
    const isOpen = row?.state === "running" || row?.state === "waiting";
    // A cancelled run never learns how its last call ended, but the ledger does.
    const open =
      action?.state === "succeeded" ? "succeeded" : run.state === "cancelled" ? "cancelled" : row?.state;
    return {
      ...{
        path,
        tool,
        as: as ?? null,
        title: ledger.registry.find(tool)?.title[user.locale] ?? tool,
        action,
      },
      ...{
        state: (isOpen ? open : row?.state) ?? "not-started",
        skipped: row?.skipped ?? null,
        tries: row?.tries ?? 0,
      },
      item_count: row && !row.isCall ? ((row.input as { items: number } | null)?.items ?? null) : null,
      input: hasDetails && row?.isCall ? row.input : null,
      result: row?.result ?? null,
      error: (row?.error ?? null) as ErrorBody | null,
      retry_at: isOpen && row.retryAt ? withOffset(row.retryAt, user.timeZone) : null,
      ms: row?.endedAt ? row.endedAt.getTime() - row.startedAt.getTime() : null,
      steps: (children.get(path) ?? []).map((one) => toView(one.path, one.tool)),
    };
  }

  const isPrompt = "prompt" in program;
  return {
    ...toBrief(run, user),
    inputs: isPrompt ? {} : program.inputs,
    declared_inputs: isPrompt ? [] : program.main.inputs.map(({ name, label }) => ({ name, label })),
    outputs: hasDetails ? (run.outputs as RunView["outputs"]) : {},
    chat_id: isPrompt ? program.chatId : null,
    steps: isPrompt
      ? []
      : program.main.steps.map(({ tool, as }, index) => toView(String(index + 1), tool, as)),
    can_cancel: !isPrompt && !ENDED.includes(run.state),
    is_stuck: isStuck(run),
  };
}
