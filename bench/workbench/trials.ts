// Puts requests to whichever model is configured, each in a fresh copy of the office, and approves every card.
import { randomUUID } from "node:crypto";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Caller } from "@/lib/platform/auth/user";
import { createRuntime, type Runtime } from "@/lib/runtime";
import { startSmtpServer } from "../../tests/support/smtp-server";
import { mockedWeather } from "../../tests/support/weather-server";
import { loadSandbox } from "./load";
import { NOW, type Request, type Sandbox } from "./sandbox";
import { actualOutcome, differences, expectedOutcome } from "./score";

export interface Trial {
  request: Request;
  /** Requests to the model, the final answer included. */
  steps: number;
  /** How the outcome differs from the expected one, or why the turn did not end well. None means that it passed. */
  faults: string[];
  /** It failed, and changed something. */
  hasSideEffect: boolean;
}

async function converse(
  runtime: Runtime,
  caller: Caller,
  text: string,
): Promise<Pick<Trial, "steps" | "faults">> {
  const { turns, activity, decisions, platform } = runtime;
  await new Response(await turns.post(caller, randomUUID(), { id: randomUUID(), text })).text();
  for (;;) {
    await platform.jobs.drain();
    const card = (await activity.cards(caller.user)).pending.at(-1);
    if (!card) break;
    await decisions.approve(caller, card.id, card.revision);
  }
  const { state, problem, steps } = await platform.db.turn.findFirstOrThrow({ include: { steps: true } });
  return {
    steps: steps.length,
    faults: state === "done" ? [] : [`The turn is ${state}: ${JSON.stringify(problem)}`],
  };
}

/** `model` is that section of config.yaml. */
export async function* runTrials(
  sandbox: Sandbox,
  requests: Request[],
  model: object,
): AsyncGenerator<Trial> {
  const root = mkdtempSync(join(tmpdir(), "deskhand-workbench-"));
  const [original, copy] = [join(root, "original"), join(root, "copy")];
  const smtp = await startSmtpServer();
  const file = { model, mail: { smtp_url: smtp.url } };

  async function inOffice<Value>(
    dataDir: string,
    work: (runtime: Runtime) => Promise<Value>,
  ): Promise<Value> {
    const runtime = await createRuntime({ dataDir, file, fixed: mockedWeather() }, { now: () => NOW });
    return work(runtime).finally(() => runtime.close());
  }

  try {
    const user = await inOffice(original, (runtime) => loadSandbox(runtime, sandbox));
    const caller: Caller = { user, surface: "page", requestId: "workbench", canApprove: true };
    const untouched = expectedOutcome(sandbox, []);
    const [lost] = differences(
      untouched,
      await inOffice(original, (runtime) => actualOutcome(runtime, caller, [])),
    );
    if (lost) throw new Error(`The loaded office differs from the sandbox: ${lost}`);

    for (const request of requests) {
      rmSync(copy, { recursive: true, force: true });
      cpSync(original, copy, { recursive: true });
      yield await inOffice(copy, async (runtime) => {
        const { steps, faults } = await converse(runtime, caller, request.query);
        const outcome = await actualOutcome(runtime, caller, smtp.received.splice(0));
        faults.push(...differences(expectedOutcome(sandbox, request.actions), outcome));
        const hasSideEffect = faults.length > 0 && differences(untouched, outcome).length > 0;
        return { request, steps, faults, hasSideEffect };
      });
    }
  } finally {
    await smtp.close();
    rmSync(root, { recursive: true, force: true });
  }
}
