// The search box: a few matches of each kind, from each area's own search.
import { z } from "zod";
import type { EventList } from "@/lib/office/calendar/event";
import { findNamed } from "@/lib/office/files/find-named";
import type { SearchResults } from "@/lib/office/files/search-documents";
import type { MessageList } from "@/lib/office/messages/search-messages";
import type { TaskList } from "@/lib/office/tasks/list-tasks";
import type { Caller } from "@/lib/platform/auth/user";
import { AppError } from "@/lib/platform/errors";
import { storable, validate } from "@/lib/platform/validate";
import { callTool } from "@/lib/tools/call-tool";
import type { Ledger } from "@/lib/tools/ledger/ledger";
import type { Chats, ChatSummary } from "./chats";

const limit = 5;

export const querySchema = z.object({ q: z.string().trim().min(1).max(200).overwrite(storable) });

export interface Matches {
  chats: ChatSummary[];
  tasks: TaskList["tasks"];
  events: EventList["events"];
  messages: MessageList["messages"];
  /** Paths that hold the words. */
  files: string[];
  passages: SearchResults["results"];
}

export async function searchAll(
  ledger: Ledger,
  chats: Chats,
  caller: Caller,
  typed: unknown,
): Promise<Matches> {
  const { q: query } = validate(querySchema, { q: typed });
  const { user } = caller;
  async function ask<Data>(tool: string, input: object): Promise<Partial<Data>> {
    const { data, error } = await callTool(ledger, caller, tool, input);
    // A tool that is off, or for which one letter is too few, only has nothing to add.
    if (!error || error.code === "AUTHORIZATION_ERROR" || error.code === "VALIDATION_ERROR")
      return data ?? {};
    throw new AppError(error.code, { en: error.message, zh: error.message });
  }

  const named = await findNamed({ db: ledger.platform.db, user }, query, limit);
  const { results: passages = [] } = await ask<SearchResults>("search_documents", {
    query,
    max_results: limit,
  });
  return {
    chats: (await chats.list(user, { query, limit })).chats,
    tasks: (await ask<TaskList>("list_tasks", { query, limit })).tasks ?? [],
    events: (await ask<EventList>("search_events", { query, limit })).events ?? [],
    messages:
      (await ask<MessageList>("search_messages", { query: `${query}*`, box: "all", limit })).messages ?? [],
    files: named.map(({ path }) => path).filter((path) => !passages.some((passage) => passage.path === path)),
    passages,
  };
}
