// The ledger as the design describes it, with no database, no time and nothing at once.
import type { RecoveryPoint } from "@/lib/platform/recovery-points";
import type { ActionState } from "@/lib/tools/results";

/** A local write that runs at once, one behind a card, and a send behind a card with each way that it can end. */
export const KINDS = ["auto", "card", "send-succeeded", "send-failed", "send-unknown"] as const;
export type Kind = (typeof KINDS)[number];

export interface Row {
  key: string;
  kind: Kind;
  text: string;
  /** As first asked, which is what a repeat of the key must match. */
  asked: string;
  state: ActionState;
  revision: number;
  days: number;
  wasApproved: boolean;
  /** Whether its text reached the other end. */
  left: boolean;
}

export type Request =
  | { verb: "call"; key: string; kind: Kind; text: string }
  | { verb: "approve"; key: string; revision: number }
  | { verb: "edit"; key: string; revision: number; text: string }
  | { verb: "decline" | "undo" | "arrived" | "resend"; key: string };

export const isSend = (kind: Kind) => kind.startsWith("send");

export class LedgerModel {
  constructor(readonly rows: Row[] = []) {}

  copy(): LedgerModel {
    return new LedgerModel(structuredClone(this.rows));
  }

  find(key: string): Row | undefined {
    return this.rows.find((row) => row.key === key);
  }

  passDays(days: number): void {
    for (const row of this.rows)
      if (row.state === "pending" && (row.days += days) >= 7) row.state = "expired";
  }

  /** Whether the request is accepted. One that is refused changes nothing. */
  apply(request: Request): boolean {
    const row = this.find(request.key);
    if (request.verb === "call") {
      if (row) return row.kind === request.kind && row.asked === request.text;
      return this.add(
        request.key,
        request.kind,
        request.text,
        request.kind === "auto" ? "succeeded" : "pending",
      );
    }
    if (!row) return false;
    switch (request.verb) {
      case "approve":
        if (request.revision !== row.revision) return false;
        if (row.wasApproved || row.state !== "pending") return row.wasApproved;
        row.wasApproved = true;
        row.state = isSend(row.kind) ? (row.kind.slice("send-".length) as ActionState) : "succeeded";
        row.left = isSend(row.kind) && row.state !== "failed";
        return true;
      case "edit":
        if (row.state !== "pending" || request.revision !== row.revision) return false;
        row.revision++;
        row.text = request.text;
        return true;
      case "decline":
        return step(row, "pending", "declined");
      case "undo":
        return !isSend(row.kind) && step(row, "succeeded", "undone");
      case "arrived":
        return step(row, "unknown", "succeeded");
      case "resend":
        if (this.find(`again ${row.key}`)) return true;
        return row.state !== "pending" && this.add(`again ${row.key}`, row.kind, row.text, "pending");
    }
  }

  /** What is left, after recovery, of a request that the process died in the middle of. */
  applyUntil(request: Request, point: RecoveryPoint): void {
    // Only an approval is stored before its effect. Anything else shares the effect's transaction, and is gone with it.
    if (request.verb !== "approve") return;
    this.apply(request);
    const row = this.find(request.key)!;
    if (!isSend(row.kind) || point === "decision-stored" || point === "send-recorded") return;
    row.state = "unknown";
    row.left &&= point !== "send-claimed";
  }

  private add(key: string, kind: Kind, text: string, state: ActionState): true {
    const wasApproved = state === "succeeded";
    this.rows.push({ key, kind, text, asked: text, state, revision: 1, days: 0, wasApproved, left: false });
    return true;
  }
}

/** Moves a row on, and accepts a repeat. */
function step(row: Row, from: ActionState, to: ActionState): boolean {
  if (row.state === from) row.state = to;
  return row.state === to;
}
