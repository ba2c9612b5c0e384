import { officePage, read } from "@/app/_pages/office-page";
import { titled } from "@/app/_pages/session";
import { Dashboard, type TaskGroup } from "@/components/tasks/dashboard";
import type { TaskList } from "@/lib/office/tasks/list-tasks";
import { runtime } from "@/lib/shared-runtime";

const GROUPS = ["overdue", "today", "upcoming", "done"] as const;

export const generateMetadata = titled("tasks");

export default officePage(async (caller, { q, priority, group, cursor }) => {
  const groups = GROUPS.map(async (name): Promise<TaskGroup> => {
    const page = name === group ? { limit: 100, cursor } : { limit: name === "done" ? 10 : 25 };
    const filter = { query: q, priority, ...(name === "done" ? { status: name } : { due: name }) };
    return { name, ...(await read<TaskList>(caller, "list_tasks", { ...filter, ...page })) };
  });
  // If its tool is turned off, the dialog asks again and shows why.
  const form = (tool: string, without?: string) =>
    runtime()
      .describeForm(caller.user, tool, without)
      .catch(() => undefined);
  return (
    <Dashboard
      groups={await Promise.all(groups)}
      forms={{ create: await form("create_task"), update: await form("update_task", "id") }}
    />
  );
});
