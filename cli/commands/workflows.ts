import type { Command } from "commander";
import { shellWord } from "@/lib/platform/shell-word";
import type { JsonSchema } from "@/lib/tools/registry";
import { type Result, success } from "@/lib/tools/results";
import type { WorkflowList, WorkflowView } from "@/lib/workflows/list-workflows";
import type { RunVerb } from "@/lib/workflows/run/runs";
import type { RunView } from "@/lib/workflows/run/view";
import type { Session } from "../desk/session";
import { Refusal, UsageError } from "../refusals";
import { showData, splitPaging } from "../terminal/show-data";
import type { Outcome } from "../terminal/terminal";
import { type Flag, flagOf, inputFrom } from "./flags";
import { everyStep, followRun, standingOf } from "./follow-run";
import { readBytes, readInput } from "./read-input";
import { schemaHelp } from "./schema-help";
import { type CallOptions, carryThrough, outcomeOf, readKey } from "./tools";

const MOST_FILE_MEGABYTES = 1;

const JSON_TYPES: Record<string, JsonSchema> = {
  number: { type: "number" },
  boolean: { type: "boolean" },
  list: { type: "array", items: { type: "string" } },
};

async function listed({ desk }: Session, name?: string): Promise<Result<WorkflowList> & { ok: true }> {
  const result = (await desk.callTool("list_workflows", { name })) as Result<WorkflowList>;
  if (!result.ok) throw new Refusal(result.error);
  return result;
}

function schemaOf({ inputs }: WorkflowView): JsonSchema {
  const properties = inputs.map(({ name, type, label, default: usual }) => [
    name,
    { ...(JSON_TYPES[type] ?? { type: "string" }), description: label, default: usual },
  ]);
  const required = inputs.filter((input) => !input.optional && (input.default ?? null) === null);
  return { properties: Object.fromEntries(properties), required: required.map(({ name }) => name) };
}

export async function listWorkflows(session: Session): Promise<Outcome> {
  const { terminal } = session;
  const result = await listed(session);
  const workflows = result.data.workflows.map(({ id, name, inputs, last_run: last, description }) => ({
    workflow: name,
    kind: terminal.t(id ? { en: "saved", zh: "已保存" } : { en: "template", zh: "模板" }),
    inputs: inputs.map((input) => input.name),
    last_run: last?.state,
    description,
  }));
  return { result, text: await showData(terminal, { workflows, schedules: result.data.schedules }) };
}

export async function describe(session: Session, name: string, command: Command): Promise<Outcome> {
  const result = await listed(session, name);
  const workflow = result.data.workflows[0]!;
  const call = `deskhand workflow run ${shellWord(workflow.name)}`;
  const subject = { call, description: workflow.description ?? "", schema: schemaOf(workflow), examples: [] };
  return { result, text: schemaHelp(session.terminal, command, subject) };
}

/** Unlike the tool, which only starts a run, this fails if the run does. */
export async function run(
  session: Session,
  name: string,
  flags: Flag[],
  options: CallOptions,
): Promise<Outcome> {
  const { desk, terminal } = session;
  const key = readKey(options.idempotencyKey);
  const workflow = (await listed(session, name)).data.workflows[0]!;
  const schema = schemaOf(workflow);
  const inputs = { ...(await readInput(terminal, options.input)), ...inputFrom(flags, schema) };
  const stray = Object.keys(inputs).find((input) => !Object.hasOwn(schema.properties!, input));
  const missing = schema.required!.find((input) => !(input in inputs));
  if (stray ?? missing) {
    const [flag, help] = [
      `--${flagOf(stray ?? missing!)}`,
      `deskhand workflow run ${shellWord(workflow.name)} --help`,
    ];
    const text = {
      en: `This workflow ${stray ? "has no input" : "needs"} ${flag}, so nothing ran. See: ${help}`,
      zh: `此工作流${stray ? "没有" : "需要"}输入项 ${flag}，未执行任何操作。请查看：${help}`,
    };
    throw new UsageError(text, "inputs");
  }
  const first = await desk.callTool("run_workflow", { name, inputs }, key);
  const { result, standing } = await carryThrough(session, first, options.yes);
  if (!standing) return outcomeOf(session, { result }, options.yes);
  const { error, card, remark, exitCode } = standing;
  const { outputs } = result.data as RunView;
  return {
    result: { ...result, ok: !error, error, action: card ?? result.action },
    ...{ text: error ? "" : await showData(terminal, outputs), remark, exitCode },
  };
}

export async function listRuns(
  { desk, terminal }: Session,
  { limit, cursor }: Record<string, string>,
): Promise<Outcome> {
  const page = await desk.runs({ limit, cursor });
  const rows = page.runs.map(({ run_id, name, state, step, step_count, created_at }) => ({
    ...{ run_id, name, state, step: `${step}/${step_count}`, created_at },
  }));
  return {
    result: success(page),
    text: await showData(terminal, rows),
    remark: splitPaging(terminal, page).remark,
  };
}

export async function showRun(session: Session, id: string): Promise<Outcome> {
  const run = await session.desk.run(id);
  const { name, state, waits_for, created_at, ended_at, inputs } = run;
  const steps = everyStep(run.steps).map(({ path, title, state, tries, ms, error }) => ({
    ...{ path, title, state, tries: tries > 1 ? tries : null, ms, error },
  }));
  const { remark } = await standingOf(session, run, false);
  const text = await showData(session.terminal, {
    run: { name, state, waits_for, created_at, ended_at, inputs },
    steps,
  });
  return { result: success({ run }), text, remark };
}

/** Retry and Skip also stay for the rest of the run, so either takes up one that was interrupted. */
export async function applyToRun(session: Session, verb: RunVerb, id: string, yes = false): Promise<Outcome> {
  const { desk, terminal } = session;
  const applied = await desk.applyToRun(id, verb);
  if (verb === "cancel") {
    const text = terminal.t({
      en: "Cancelled. What it did so far stands.",
      zh: "已取消。已完成的步骤仍然有效。",
    });
    return { result: success({ run: applied }), text };
  }
  const run = await followRun(session, id, { yes });
  const { error, card, remark, exitCode } = await standingOf(session, run, terminal.canAsk && !yes);
  const text = error ? "" : await showData(terminal, run.outputs);
  return { result: { ok: !error, data: { run }, error, action: card }, text, remark, exitCode };
}

export async function importWorkflow(
  session: Session,
  path: string,
  { replace = false }: { replace?: boolean },
): Promise<Outcome> {
  const bytes = await readBytes(session.terminal, path, MOST_FILE_MEGABYTES);
  const outcome = await outcomeOf(
    session,
    await carryThrough(session, await session.desk.importWorkflow(bytes, replace)),
  );
  if (outcome.result.error?.code !== "CONFLICT" || replace) return { ...outcome, text: "" };
  const how = {
    en: "Add --replace to put this one in its place.",
    zh: "如需用此文件替换它，请加上 --replace。",
  };
  return { ...outcome, remark: `${outcome.remark}\n${session.terminal.t(how)}` };
}

export async function exportWorkflow({ desk }: Session, name: string): Promise<Outcome> {
  const yaml = await desk.exportWorkflow(name);
  return { result: success({ yaml }), text: yaml, isFile: true };
}
