// An action has one effect. Each mail that it causes is an action of its own, opened in the same transaction.
import type { Surface } from "@/lib/platform/auth/surfaces";
import type { Caller, User } from "@/lib/platform/auth/user";
import { hashOf } from "@/lib/platform/hash";
import { type ChangeTool, isSend } from "../define";
import { parseInput } from "../parse-input";
import type { Ledger, Write } from "./ledger";
import { openAction } from "./open";
import { type ActionRow, historyOf, MAY_HAVE_LEFT } from "./transitions";

export interface FollowUp {
  tool: string;
  input: Record<string, unknown>;
}

export async function openFollowUps(
  ledger: Ledger,
  write: Write,
  user: User,
  parent: ActionRow,
  wanted: FollowUp[],
): Promise<ActionRow[]> {
  const decision = historyOf(parent).find((step) => step.decision);
  const isApproved = Boolean(decision) && isSend(ledger.toolOf(parent), parent.plan);
  const caller: Caller = {
    ...{ user, requestId: parent.id, canApprove: isApproved, delegated: decision?.delegated },
    surface: decision?.surface ?? (parent.surface as Surface),
  };
  const opened: ActionRow[] = [];
  for (const [position, followUp] of wanted.entries()) {
    const tool = ledger.registry.require(followUp.tool, user) as ChangeTool;
    const input = parseInput(tool, followUp.input);
    const prepared = await ledger.within(write, user, tool, undefined, (context) =>
      tool.prepare(input, context),
    );
    opened.push(
      await openAction(ledger, write, caller, {
        ...{ ...prepared, input, isApproved, tool: tool.name, requestHash: hashOf([tool.name, input]) },
        ...{
          key: `after:${parent.id}:${position}`,
          parentId: parent.id,
          chatId: parent.chatId,
          turnId: null,
        },
        askedBecause: isApproved ? null : "always",
      }),
    );
  }
  return opened;
}

export async function followUpsOf(db: Write["tx"], parents: ActionRow[]): Promise<ActionRow[]> {
  const ids = parents.filter(({ isParent }) => isParent).map(({ id }) => id);
  if (ids.length === 0) return [];
  return db.action.findMany({
    where: { parentId: { in: ids } },
    orderBy: [{ createdAt: "asc" }, { key: "asc" }],
  });
}

/** Whether somebody else has been told of an action, or may have been. */
export function hasToldOthers(ledger: Ledger, action: ActionRow, followUps: { state: string }[]): boolean {
  return (
    isSend(ledger.toolOf(action), action.plan) || followUps.some(({ state }) => MAY_HAVE_LEFT.includes(state))
  );
}
