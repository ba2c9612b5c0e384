import type { Caller } from "@/lib/platform/auth/user";
import type { Tx } from "@/lib/platform/db/client";
import { AppError } from "@/lib/platform/errors";
import { report } from "@/lib/platform/failures";
import { hashOf } from "@/lib/platform/hash";
import { type ChangeTool, isChangeTool, isSend, type ReadTool, type ToolContext } from "./define";
import { carryOut, runLocally, untilEnded } from "./ledger/carry-out";
import type { Ledger, Write } from "./ledger/ledger";
import { openAction } from "./ledger/open";
import { presentOne, resultOf } from "./ledger/present";
import { type ActionRow, expireIfDue } from "./ledger/transitions";
import { outlastLock, withRetries } from "./limits";
import { parseInput } from "./parse-input";
import { type AskedBecause, failure, isInFlight, type Result, success } from "./results";

export interface CallOptions {
  /** Makes a repeat harmless. Without one, every call is a new action. */
  key?: string;
  /** The person did this by hand on a page, which is its own approval. A send still gets its card, which shows whom the names resolved to. */
  approved?: boolean;
  /** Set when a model is calling. */
  turn?: {
    id: string;
    chat: NonNullable<ToolContext["chat"]>;
    /** Throws, inside the write's transaction, if the turn was stopped or has passed to another process. */
    assertLive(write: Write): Promise<void>;
    onRetry(): void;
    /** Ends a read, or the wait for a send, though not the send. */
    signal: AbortSignal;
  };
}

/** The one door: the model, pages and HTTP all come through here. It never throws. */
export async function callTool(
  ledger: Ledger,
  caller: Caller,
  name: string,
  rawInput: unknown,
  options: CallOptions = {},
): Promise<Result> {
  try {
    const tool = ledger.registry.require(name, { byModel: Boolean(options.turn) });
    const input = parseInput(tool, rawInput, Boolean(options.turn));
    if (!isChangeTool(tool)) return success(await read(ledger, caller, tool, input, options));

    const staged = await stage(ledger, caller, tool, input, options);
    const attempt = () =>
      ledger.write((write) => change(ledger, write, caller, tool, input, staged, options));
    const { turn } = options;
    const tries = () => withRetries(tool, attempt, turn?.onRetry);
    let action = await (turn ? outlastLock(tries, turn.signal) : tries());
    if (isInFlight(action.state)) action = await untilEnded(ledger, action, turn?.signal);
    return resultOf(await presentOne(ledger, caller.user, action), caller);
  } catch (error) {
    return failure(report(ledger.platform.log, error, caller.user.locale, caller.requestId));
  }
}

function read(
  ledger: Ledger,
  { user }: Caller,
  tool: ReadTool,
  input: Record<string, unknown>,
  { turn }: CallOptions,
): Promise<unknown> {
  const attempt = () => ledger.openly(user, tool, (context) => tool.run(input, context), turn);
  return withRetries(tool, attempt, turn?.onRetry);
}

/** A repeat is answered from the ledger, so it must not depend on staging that could now fail. */
async function stage(
  ledger: Ledger,
  caller: Caller,
  tool: ChangeTool,
  input: Record<string, unknown>,
  { key, turn }: CallOptions,
): Promise<unknown> {
  if (!tool.stage) return undefined;
  if (await findEarlier(ledger.platform.db, caller, hashOf([tool.name, input]), key, turn?.id))
    return undefined;
  return ledger.openly(caller.user, tool, (context) => tool.stage!(input, context), turn);
}

/** One transaction from the key's look-up to the effect, so of many equal calls exactly one finds the key unused. */
async function change(
  ledger: Ledger,
  write: Write,
  caller: Caller,
  tool: ChangeTool,
  input: Record<string, unknown>,
  staged: unknown,
  { key, approved = false, turn }: CallOptions,
): Promise<ActionRow> {
  await turn?.assertLive(write);
  const requestHash = hashOf([tool.name, input]);
  const earlier = await findEarlier(write.tx, caller, requestHash, key, turn?.id);
  if (earlier) return expireIfDue(ledger, write, earlier);

  const prepared = await ledger.within(write, caller.user, tool, turn?.chat, (context) =>
    tool.prepare(input, context, staged),
  );

  const sends = isSend(tool, prepared.plan);
  const isApproved = approved && caller.canApprove && !sends;
  let askedBecause: AskedBecause | null = null;
  if (turn?.chat.holdsOutsideText && !prepared.isPrivate) askedBecause = "outside-text";
  if (sends || ledger.registry.policy(tool).permission === "confirm") askedBecause = "always";

  const action = await openAction(ledger, write, caller, {
    ...prepared,
    tool: tool.name,
    input,
    key,
    requestHash,
    chatId: turn?.chat.id ?? null,
    turnId: turn?.id ?? null,
    askedBecause: isApproved ? null : askedBecause,
    isApproved,
  });
  if (action.state === "pending") return action;
  if (!tool.outside?.applies(prepared.plan)) return runLocally(ledger, write, caller.user, action);
  write.afterCommit(() => ledger.platform.jobs.start("send", () => carryOut(ledger, action.id)));
  return action;
}

/** The action under this key, or, for a model that repeats itself, the same request earlier in the turn. */
async function findEarlier(
  tx: Tx,
  { user }: Caller,
  requestHash: string,
  key: string | undefined,
  turnId: string | undefined,
): Promise<ActionRow | null> {
  const keyed = key ? await tx.action.findUnique({ where: { userId_key: { userId: user.id, key } } }) : null;
  if (keyed && keyed.requestHash !== requestHash) {
    throw new AppError("IDEMPOTENCY_KEY_REUSED", {
      en: "This idempotency key was already used with other input, so nothing ran. Use a new key for a new request.",
      zh: "此幂等键已用于另一个不同的请求，未执行任何操作。新的请求请使用新的键。",
    });
  }
  if (keyed || !turnId) return keyed;
  return tx.action.findFirst({
    where: { turnId, requestHash, userId: user.id },
    orderBy: { createdAt: "desc" },
  });
}
