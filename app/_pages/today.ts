import type { EventList, TodayData } from "@/components/today/today";
import type { MessageList } from "@/lib/office/messages/search-messages";
import type { TaskList } from "@/lib/office/tasks/list-tasks";
import type { Caller } from "@/lib/platform/auth/user";
import { dayIn } from "@/lib/platform/dates/zone";
import { runtime } from "@/lib/shared-runtime";

export async function readToday(caller: Caller): Promise<TodayData> {
  const { activity, callTool, models, platform, registry, team } = runtime();
  const { user } = caller;
  const readIfOn = async <Data>(tool: string, input: object) =>
    registry.enabled(caller.user).some(({ name }) => name === tool)
      ? callTool<Data>(caller, tool, input)
      : null;
  const today = dayIn(platform.now(), user.timeZone);
  const lately = { start_date: "past 14 days", limit: 5 };
  return {
    checklist: await team.checklist(user, models.current() !== null),
    cards: await activity.cards(user),
    agenda: await readIfOn<EventList>("query_calendar", { start_date: today, end_date: today, limit: 50 }),
    invitations: await readIfOn<EventList>("search_events", { needs_response: true, limit: 5 }),
    overdue: await readIfOn<TaskList>("list_tasks", { due: "overdue", assignee: "me", limit: 10 }),
    due: await readIfOn<TaskList>("list_tasks", { due: "today", assignee: "me", limit: 25 }),
    needsReply: await readIfOn<MessageList>("search_messages", { needs_reply: true, ...lately }),
    awaitingReply: await readIfOn<MessageList>("search_messages", { awaiting_reply: true, ...lately }),
  };
}
