import type { CallToolResult } from "@modelcontextprotocol/server";
import { describeOutput, STANDING } from "@/lib/agent/tell-model";
import type { Tool } from "@/lib/tools/define";
import { previewText } from "@/lib/tools/ledger/preview-text";
import type { Action, Result } from "@/lib/tools/results";
import { CHECK_ACTION } from "./check-action";

/** Characters of a file. The caller's window is unknown, but a large one is usual. */
const ROOM = 20_000;

/** The link comes before the card, whose text may be anybody's. */
function describeCard({ id, preview }: Action, address: string): string {
  return [
    `Give the user this link, where they approve or decline it: ${address}/approvals/${id}`,
    `You cannot approve it. To learn what they decide, call ${CHECK_ACTION} with id ${id}. The card reads:`,
    previewText(preview).slice(0, ROOM).toWellFormed(),
  ].join("\n");
}

/** Some clients show their model only the text, and others only the object, so each stands alone. */
export function toAnswer(tool: Tool, result: Result, address: string): CallToolResult {
  const { action } = result;
  const cards = action ? [action, ...action.follow_ups].filter(({ state }) => state === "pending") : [];
  // A read whose card ended with "It arrived" has no data.
  const hasNews = action?.state !== "pending" && (result.error ?? result.data) !== null;
  const lines = [
    action && `Action ${action.id}. ${STANDING[action.state]}`,
    hasNews && describeOutput(tool, result, ROOM),
    action?.decline_reason && `Their reason: ${action.decline_reason}`,
    ...cards.map((card) => describeCard(card, address)),
  ];
  return {
    content: [{ type: "text", text: lines.filter(Boolean).join("\n") }],
    structuredContent: result,
    isError: !result.ok,
  };
}
