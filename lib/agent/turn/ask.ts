import { setTimeout as pause } from "node:timers/promises";
import type { Connection } from "@/lib/models/connection";
import { ModelFailure } from "@/lib/models/diagnose";
import { Reply } from "@/lib/models/reply";
import { type StepEnd, streamStep } from "@/lib/models/stream-step";
import { answerBasically, isSlashCommand } from "../basic/answer";
import { buildPrompt } from "../history";
import type { Step, Turn } from "../records";
import { toolboxOf } from "../system-prompt";
import type { Run } from "./run";

const MAX_RETRIES = 2;
const FIRST_WAIT_MS = 500;
/** Past this, the user would rather be told than kept waiting. */
const LONGEST_WAIT_MS = 60_000;

/** The model that answers this turn, or null if basic mode does. */
export function modelFor({ models, ledger, turn }: Run): Connection | null {
  return isSlashCommand(ledger.registry, turn.text) ? null : models.current();
}

/** Fills `step` with the next answer. If that fails, `step` holds what had arrived. */
export async function ask(run: Run, earlier: Turn[], step: Step): Promise<StepEnd> {
  const started = performance.now();
  const connection = modelFor(run);
  try {
    if (connection) return await askModel(run, connection, earlier, step);
    const reply = new Reply(run.live.listenTo(step.index));
    step.parts = reply.parts;
    await answerBasically(run, reply);
    return { isCutOff: false };
  } finally {
    step.trace.ms = Math.round(performance.now() - started);
  }
}

/** The only layer that retries a model request. */
async function askModel(run: Run, connection: Connection, earlier: Turn[], step: Step): Promise<StepEnd> {
  const { turn, live, abort, ledger, platform, caller } = run;
  const { trace } = step;
  const toolbox = turn.toolsOff ? { tools: [], tokens: 0 } : toolboxOf(ledger.registry);
  trace.model = connection.id;

  for (; ; trace.retries++) {
    const roomToAnswer = Math.min(4096, connection.contextTokens / 8);
    const built = buildPrompt(
      earlier,
      turn,
      connection.id,
      connection.contextTokens - roomToAnswer - toolbox.tokens,
    );
    if (!built) throw connection.giveUpOnOverflow();
    const sentTokens = built.tokens + toolbox.tokens;
    const reply = new Reply(live.listenTo(step.index));
    step.parts = reply.parts;
    try {
      const end = await streamStep(
        connection,
        { prompt: built.prompt, tools: toolbox.tools },
        reply,
        abort.signal,
      );
      connection.noteUsage(sentTokens, end.inputTokens);
      Object.assign(trace, { inputTokens: end.inputTokens, outputTokens: end.outputTokens });
      if (!turn.toolsOff) return end;
      // Regenerating only rewords, whatever the model tries to call.
      step.parts = reply.parts.filter(({ type }) => type !== "call");
      if (reply.text) return end;
      throw new ModelFailure("empty", connection.endpoint);
    } catch (error) {
      // Once text is on the page it stays there, and the user decides whether to ask again.
      if (!(error instanceof ModelFailure) || reply.text || trace.retries >= MAX_RETRIES) throw error;
      platform.log.warn(
        { request_id: caller.requestId, trouble: error.trouble, detail: error.detail },
        "A model request failed",
      );
      if (connection.learnFrom(error, sentTokens)) continue;
      const waitMs = error.retryAfterMs ?? FIRST_WAIT_MS * 3 ** trace.retries;
      if (!error.retryable || waitMs > LONGEST_WAIT_MS) throw error;
      live.send({ type: "data-wait", data: { seconds: Math.ceil(waitMs / 1000) }, transient: true });
      await pause(waitMs, undefined, { signal: abort.signal });
    }
  }
}
