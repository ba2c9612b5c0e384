import type { Command } from "commander";
import { closest } from "fastest-levenshtein";
import { quote, type Text } from "@/lib/platform/i18n";
import type { ToolListing } from "@/lib/tools/registry";
import { type Result, success } from "@/lib/tools/results";
import type { Session } from "../desk/session";
import { UsageError } from "../refusals";
import { receiptOf } from "../terminal/show-action";
import { showData, splitPaging } from "../terminal/show-data";
import { type Answer, EXIT, type Outcome } from "../terminal/terminal";
import { answerFor, nextSteps, resolve, waitingRemark } from "./cards";
import { type Flag, inputFrom } from "./flags";
import { followRun, runStartedBy, type Standing, standingOf } from "./follow-run";
import { readInput } from "./read-input";
import { schemaHelp } from "./schema-help";

export interface CallOptions {
  input?: string;
  idempotencyKey?: string;
  yes?: boolean;
}

export async function listTools({ desk, terminal }: Session): Promise<Outcome> {
  const tools = await desk.tools();
  const rows = tools.map(({ name, permission, title, description }) => ({
    ...{ tool: name, permission },
    // Descriptions are in English only, as a plug-in's title may be.
    description: terminal.t({ en: description, zh: title.zh === title.en ? description : title.zh }),
  }));
  return { result: success({ tools }), text: await showData(terminal, rows) };
}

async function noSuchTool(desk: Session["desk"], name: string): Promise<Text> {
  const nearest = closest(
    name,
    (await desk.tools()).map((tool) => tool.name),
  );
  return {
    en: `There is no tool ${quote(name)}, or it is turned off. The nearest name is ${nearest}, and "deskhand tools" lists them all.`,
    zh: `没有工具 ${quote(name)}，或它已被关闭。最接近的是 ${nearest}；"deskhand tools" 可列出所有工具。`,
  };
}

export async function describeTool(
  { desk, terminal }: Session,
  name: string,
  command: Command,
): Promise<Outcome> {
  const tool = await desk.tool(name);
  if (!tool) throw new UsageError(await noSuchTool(desk, name));
  const asks = tool.permission === "confirm";
  const description = terminal.t({
    en: `${tool.description}${asks ? " It waits for approval." : ""}`,
    zh: `${tool.title.zh}${asks ? "（需要批准）" : ""}\n${tool.description}`,
  });
  const subject = {
    call: `deskhand tool ${name}`,
    description,
    schema: tool.input_schema,
    labels: tool.labels,
    examples: tool.examples,
  };
  return { result: success({ tool }), text: schemaHelp(terminal, command, subject) };
}

/** An empty key is most likely a shell variable that was never set, and would make every repeat a new action. */
export function readKey(key: string | undefined): string | undefined {
  if (key === undefined || /^[!-~]([ -~]{0,253}[!-~])?$/.test(key)) return key;
  const text = {
    en: "--idempotency-key must be 1 to 255 ASCII characters, such as report-2027-01-08.",
    zh: "--idempotency-key 应为 1 至 255 个 ASCII 字符，例如 report-2027-01-08。",
  };
  throw new UsageError(text, "idempotency-key");
}

/** No such tool, no such parameter, or a required one left out. */
function isMisuse({ error }: Result, tool: ToolListing | undefined, input: object): boolean {
  if (!tool) return error?.code === "RESOURCE_NOT_FOUND";
  if (error?.code !== "VALIDATION_ERROR" || !error.field) return false;
  const { properties = {}, required = [] } = tool.input_schema;
  return error.field in input ? !(error.field in properties) : required.includes(error.field);
}

/** A call, taken as far as it goes. `standing` is set if it started a workflow. */
interface Carried {
  result: Answer;
  standing?: Standing;
}

/** The result is the call's own answer, unless its action has moved on since. */
export async function carryThrough(session: Session, first: Result, yes = false): Promise<Carried> {
  if (!first.action) return { result: first };
  const action = await resolve(session, first.action, yes);
  const runId = runStartedBy(action);
  if (!runId) return { result: action === first.action ? first : answerFor(session, action) };
  const run = await followRun(session, runId, { yes });
  const standing = await standingOf(session, run, session.terminal.canAsk && !yes);
  return { result: answerFor(session, await session.desk.action(action.id)), standing };
}

export async function outcomeOf(
  session: Session,
  { result, standing }: Carried,
  yes = false,
): Promise<Outcome> {
  const { terminal } = session;
  const { action, error } = result;
  if (action?.state === "pending") {
    const card = await waitingRemark(session, [action], terminal.canAsk && !yes);
    return { result, remark: `${card}\n${error!.message}` };
  }
  const { rest, remark } = splitPaging(terminal, result.data);
  const text = await showData(terminal, rest);
  if (standing) return { result, text, remark: standing.remark, exitCode: standing.exitCode };
  const lines = [
    action && receiptOf(terminal, action),
    error?.message,
    remark,
    ...(action ? nextSteps(session, action) : []),
  ];
  return { result, text, remark: lines.filter(Boolean).join("\n") };
}

export async function runTool(
  session: Session,
  name: string,
  flags: Flag[],
  options: CallOptions,
): Promise<Outcome> {
  const { desk, terminal } = session;
  const key = readKey(options.idempotencyKey);
  const tool = await desk.tool(name);
  const input = { ...(await readInput(terminal, options.input)), ...inputFrom(flags, tool?.input_schema) };
  const working = terminal.t({ en: `Running ${name}…`, zh: `正在运行 ${name}…` });
  const first = await terminal.during(working, desk.callTool(name, input, key));
  if (isMisuse(first, tool, input)) {
    const see = `deskhand tool ${name} --help`;
    const remark = tool
      ? `${first.error!.message}\n${terminal.t({ en: `See "${see}".`, zh: `请查看 "${see}"。` })}`
      : terminal.t(await noSuchTool(desk, name));
    return { result: first, remark, exitCode: EXIT.usage };
  }
  return outcomeOf(session, await carryThrough(session, first, options.yes), options.yes);
}
