import Papa from "papaparse";
import { z } from "zod";
import type { User } from "@/lib/platform/auth/user";
import { addDays, toInstant } from "@/lib/platform/dates/zone";
import { validate } from "@/lib/platform/validate";
import { type PageInfo, pageInfo, pageInput, pageWindow } from "../paging";
import { type Action, ACTION_STATES } from "../results";
import type { Ledger } from "./ledger";
import { present } from "./present";
import { previewText } from "./preview-text";
import { expireCards } from "./recover";

const filterSchema = z.strictObject({
  state: z.enum(ACTION_STATES).optional(),
  tool: z.string().regex(/^\w+$/).optional(),
  surface: z.enum(["chat", "page", "http"]).optional(),
  from: z.iso.date().optional(),
  to: z.iso.date().optional(),
  limit: z.coerce.number().int().min(1).max(500).optional(),
  cursor: pageInput.cursor,
});

/** As it comes from a query string, where an empty value means no filter. */
export type ActionFilter = Record<string, string | undefined>;

const CSV_COLUMNS = ["time", "tool", "what", "state", "asked_by", "surface", "decided_by", "decided_through", "outcome", "id"];

/** Reads the ledger for the Activity and Approvals pages. */
export class Activity {
  constructor(private readonly ledger: Ledger) {}

  async list(user: User, filter: ActionFilter): Promise<{ actions: Action[] } & PageInfo> {
    const { db } = this.ledger.platform;
    const given = Object.fromEntries(Object.entries(filter).filter(([, value]) => value));
    const { state, tool, surface, from, to, ...page } = validate(filterSchema, given);
    await expireCards(this.ledger, user.id);
    const createdAt = {
      gte: from && toInstant(from, user.timeZone),
      lt: to && toInstant(addDays(to, 1), user.timeZone),
    };
    const where = { userId: user.id, state, tool, surface, createdAt };
    const rows = await db.action.findMany({ where, orderBy: [{ createdAt: "desc" }, { id: "desc" }], ...pageWindow(page) });
    return { actions: await present(this.ledger, user, rows), ...pageInfo(page, await db.action.count({ where })) };
  }

  /** Cards to decide, and sends in doubt that nobody has settled. */
  countWaiting(user: User): Promise<number> {
    const where = { userId: user.id, state: { in: ["pending", "unknown"] }, resentAs: null };
    return this.ledger.platform.db.action.count({ where });
  }

  /** A page at a time, so that memory does not grow with the ledger. */
  async *exportCsv(user: User, filter: ActionFilter): AsyncGenerator<string> {
    const toLines = (rows: unknown[][]) => `${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
    // An action made during the export pushes older ones on to the next page.
    let previous = new Set<string>();
    // Without the byte order mark Excel misreads Chinese.
    let head = `\uFEFF${toLines([CSV_COLUMNS])}`;
    for (let cursor: string | null = "0"; cursor; head = "") {
      const page = await this.list(user, { ...filter, cursor, limit: "500" });
      const rows = page.actions.filter(({ id }) => !previous.has(id)).map(toCsvRow);
      yield head + (rows.length > 0 ? toLines(rows) : "");
      previous = new Set(page.actions.map(({ id }) => id));
      cursor = page.next_cursor;
    }
  }
}

function toCsvRow(action: Action): unknown[] {
  const decision = action.history.find((step) => step.decision);
  return [
    action.created_at,
    action.tool,
    previewText(action.preview),
    action.state,
    action.asked_by,
    action.surface,
    action.decided_by,
    decision && `${decision.surface}${decision.delegated ? " (delegated)" : ""}`,
    action.error?.message ?? action.decline_reason,
    action.id,
  ];
}
