// One process's time on one run, and the record of its steps.
import type { Caller } from "@/lib/platform/auth/user";
import { asJson, type Tx } from "@/lib/platform/db/client";
import { type Action, Prisma, type Run, type RunStep } from "@/lib/platform/db/generated/client";
import type { Lease } from "@/lib/platform/leases";
import type { Ledger, Write } from "@/lib/tools/ledger/ledger";
import { outlastLock } from "@/lib/tools/limits";
import { TOO_MUCH } from "../language/limit-errors";
import { MOST_CHARACTERS } from "../language/limits";
import type { Program } from "./create";

/** Why a step did not run, or why the run went on without its result. */
export type Skipped = "condition" | "needs-skipped" | "error" | "by-hand";

export type StepRow = Omit<RunStep, "state" | "skipped" | "input" | "result" | "error"> & {
  state: "running" | "waiting" | "succeeded" | "failed" | "skipped";
  skipped: Skipped | null;
  input: unknown;
  result: unknown;
  error: unknown;
};

/** A step's idempotency key. It is the same for every try, since a try that made an action is never made again. */
export function stepKey(runId: string, path: string): string {
  return `run:${runId}:${path}`;
}

/** The action that stands for a step now: its own, or the last that "Send again" made from it. */
export function latestOf<Row extends Pick<Action, "id" | "key" | "resentAs">>(
  actions: Row[],
  key: string,
): Row | undefined {
  let action = actions.find((one) => one.key === key);
  while (action?.resentAs) action = actions.find(({ id }) => id === action!.resentAs);
  return action;
}

/** What a run needs of a step's action. */
export const STEP_ACTION = {
  ...{ id: true, key: true, resentAs: true, state: true },
  ...{ sequence: true, notBefore: true, result: true, error: true },
} as const;
export type StepAction = Pick<Action, keyof typeof STEP_ACTION>;

const sizeOf = (value: unknown) => JSON.stringify(value ?? null).length;

export class Stint {
  readonly abort: AbortController = new AbortController();
  readonly rows: Map<string, StepRow>;
  /** The actions that it is waiting on, each with the sequence number that it saw. */
  readonly awaited: Map<string, number> = new Map();
  /** The top-level results so far. */
  outputs: Record<string, unknown> = {};
  /** As they were when this walk began. One that has moved since is caught by `awaited`. */
  actions: StepAction[] = [];
  itemCount = 0;
  private characters: number;
  private readonly unsaved = new Set<StepRow>();

  constructor(
    readonly ledger: Ledger,
    readonly caller: Caller,
    readonly lease: Lease,
    readonly run: Run,
    rows: RunStep[],
  ) {
    this.rows = new Map((rows as StepRow[]).map((row) => [row.path, row]));
    this.characters = rows.reduce((sum, { input, result }) => sum + sizeOf(input) + sizeOf(result), 0);
  }

  async beginWalk(): Promise<void> {
    this.awaited.clear();
    this.outputs = {};
    this.itemCount = 0;
    await this.loadActions();
  }

  async loadActions(): Promise<void> {
    const where = { runId: this.run.id };
    this.actions = await this.ledger.platform.db.action.findMany({ where, select: STEP_ACTION });
  }

  /** Counts an input or a result that is to be stored. */
  makeRoom(value: unknown): void {
    const characters = this.characters + sizeOf(value);
    if (characters > MOST_CHARACTERS.run) throw TOO_MUCH.run();
    this.characters = characters;
  }

  /** Only for a run of steps. A prompt's run is never walked. */
  get program(): Program {
    return this.run.program as unknown as Program;
  }

  get callCount(): number {
    return [...this.rows.values()].filter(({ isCall }) => isCall).length;
  }

  /** Changes a step's row, or begins it. It is stored before the next call, or when the run stops. */
  note(path: string, tool: string, change: Partial<StepRow>): StepRow {
    const now = this.ledger.platform.now();
    const row = this.rows.get(path) ?? {
      ...{
        runId: this.run.id,
        path,
        tool,
        position: this.rows.size,
        state: "running",
        isCall: false,
        tries: 0,
      },
      ...{ input: null, result: null, error: null, skipped: null, retryAt: null, outsideText: false },
      ...{ startedAt: now, endedAt: null },
    };
    const { state = row.state } = change;
    const hasEnded = state !== "running" && state !== "waiting";
    Object.assign(row, change, { endedAt: hasEnded ? (state === row.state && row.endedAt) || now : null });
    this.rows.set(path, row);
    this.unsaved.add(row);
    return row;
  }

  /** Every write of a stint checks this, so one that was cancelled or taken over can change nothing more. */
  async assertLive(tx: Tx): Promise<void> {
    if (await tx.run.count({ where: { id: this.run.id, state: "running", leaseOwner: this.lease.owner } }))
      return;
    this.abort.abort();
    throw new Error("The run is no longer this process's");
  }

  /** Stores the rows that have changed, and whatever `more` writes, in one transaction. */
  async save<T>(more: (write: Write) => Promise<T>): Promise<T> {
    const store = async (write: Write) => {
      await this.assertLive(write.tx);
      for (const { input, result, error, ...row } of this.unsaved) {
        const json = (value: unknown) => (value === null ? Prisma.DbNull : asJson(value));
        const data = { ...row, input: json(input), result: json(result), error: json(error) };
        const where = { runId_path: { runId: row.runId, path: row.path } };
        await write.tx.runStep.upsert({ where, create: data, update: data, select: { path: true } });
      }
      write.afterCommit(() => {
        this.ledger.platform.events.touch(this.run.userId);
        this.ledger.platform.events.notify(this.run.id);
      });
      return more(write);
    };
    const result = await outlastLock(() => this.ledger.write(store), this.abort.signal);
    this.unsaved.clear();
    return result;
  }
}
