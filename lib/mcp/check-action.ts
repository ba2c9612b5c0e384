import { z } from "zod";
import { defineTool, type Tool } from "@/lib/tools/define";
import type { Decisions } from "@/lib/tools/ledger/decisions";
import { previewText } from "@/lib/tools/ledger/preview-text";
import { type Action, ACTION_STATES, isHeld, isInFlight } from "@/lib/tools/results";

export const CHECK_ACTION = "check_action";

/** Most MCP clients give up on a call after a minute. */
const LONGEST_WAIT_SECONDS = 50;

const standingSchema = z.object({
  id: z.string(),
  tool: z.string(),
  state: z.enum(ACTION_STATES),
  card: z.string().describe("The plan as it now stands, with the user's edits"),
  result: z.unknown(),
  problem: z.string().nullable(),
  decline_reason: z.string().nullable(),
  resent_as: z.string().nullable(),
});

function standingOf(action: Action): z.infer<typeof standingSchema> {
  const { id, tool, state, preview, result, error, decline_reason, resent_as } = action;
  const problem = error?.message ?? null;
  return { id, tool, state, card: previewText(preview), result, problem, decline_reason, resent_as };
}

function isOpen(action: Action): boolean {
  return action.state === "pending" || (isInFlight(action.state) && !isHeld(action));
}

/** How a program that has only tools learns what became of a card. Our own model is told without asking. */
export function checkAction(decisions: Pick<Decisions, "get">): Tool {
  return defineTool({
    name: CHECK_ACTION,
    description:
      "Learn what became of an action that waited for the user's approval. It only looks: no tool approves. pending: still waiting. queued, running: approved. succeeded: done. unknown: may have been sent, so never repeat it. failed, declined, expired, superseded: did not happen.",
    title: { en: "Check an action", zh: "查看操作状态" },
    activity: { en: "Checking the action…", zh: "正在查看操作状态…" },
    examples: [{ id: "7k2m9qxw4hd3" }],
    tags: ["approvals"],
    category: "read",
    permission: "auto",
    offered: false,
    timeoutSeconds: LONGEST_WAIT_SECONDS + 5,
    input: z.strictObject({
      id: z.string().min(1).max(100),
      wait_seconds: z
        .int()
        .min(0)
        .max(LONGEST_WAIT_SECONDS)
        .optional()
        .describe("Wait up to this long for it to end"),
    }),
    output: standingSchema.extend({ follow_ups: z.array(standingSchema) }),
    form: { id: { en: "Action id", zh: "操作编号" } },

    async run({ id, wait_seconds = 0 }, { user, platform, signal }) {
      const until = performance.now() + 1000 * wait_seconds;
      let action = await decisions.get({ user }, id);
      while (isOpen(action) && performance.now() < until && !signal.aborted && !platform.jobs.isClosed) {
        await platform.events.next(action.id);
        action = await decisions.get({ user }, id);
      }
      return { ...standingOf(action), follow_ups: action.follow_ups.map(standingOf) };
    },
    holdsOutsideText: () => true,
    render: ({ card, result, ...standing }) =>
      [JSON.stringify(standing), JSON.stringify({ result }), card].join("\n"),
  });
}
