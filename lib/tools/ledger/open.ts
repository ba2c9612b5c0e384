import type { Caller } from "@/lib/platform/auth/user";
import { asJson } from "@/lib/platform/db/client";
import { newId } from "@/lib/platform/ids";
import type { Prepared } from "../define";
import type { AskedBecause } from "../results";
import type { Ledger, Write } from "./ledger";
import { type ActionRow, entry, move } from "./transitions";

interface NewAction extends Prepared<unknown> {
  tool: string;
  input: unknown;
  key: string | undefined;
  requestHash: string;
  chatId: string | null;
  turnId: string | null;
  runId?: string | null;
  parentId?: string | null;
  /** Null starts it as `queued`, with no card. */
  askedBecause: AskedBecause | null;
  isApproved: boolean;
}

/** Adds a row to the ledger. */
export async function openAction(
  ledger: Ledger,
  write: Write,
  caller: Caller,
  opening: NewAction,
): Promise<ActionRow> {
  const { tool, requestHash, chatId, turnId, askedBecause, audience, fingerprint } = opening;
  const now = ledger.platform.now();
  const id = newId();
  const state = askedBecause ? "pending" : "queued";
  if (state === "pending") await supersedeEarlierDraft(ledger, write, caller.user.id, opening);

  write.afterCommit(() => ledger.platform.events.touch(caller.user.id));
  return write.tx.action.create({
    data: {
      ...{ id, tool, state, requestHash, chatId, turnId, askedBecause, audience, fingerprint },
      userId: caller.user.id,
      parentId: opening.parentId,
      runId: opening.runId,
      notBefore: opening.notBefore,
      key: opening.key ?? `none:${id}`,
      revision: 1,
      sequence: 1,
      input: asJson(opening.input),
      plan: asJson(opening.plan),
      history: asJson([entry(state, now, caller, opening.isApproved)]),
      surface: caller.surface,
      unreported: true,
      createdAt: now,
      updatedAt: now,
    },
  });
}

/** "Make it shorter" replaces the draft. With two drafts to the same people it is unclear which, so both stay. */
async function supersedeEarlierDraft(
  ledger: Ledger,
  write: Write,
  userId: string,
  opening: NewAction,
): Promise<void> {
  const { chatId, turnId, tool, audience, askedBecause } = opening;
  if (!chatId || !turnId || !audience || askedBecause === "again") return;
  const [draft, another] = await write.tx.action.findMany({
    where: { chatId, userId, tool, audience, state: "pending" },
    take: 2,
  });
  if (draft && !another && draft.turnId !== turnId) await move(ledger, write, draft, "superseded");
}
