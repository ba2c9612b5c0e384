import { officePage } from "@/app/_pages/office-page";
import { readToday } from "@/app/_pages/today";
import { ChatScreen } from "@/components/chat/chat-screen";
import { Today } from "@/components/today/today";
import type { ChatPage } from "@/lib/agent/chats";
import { isToolPart } from "@/lib/agent/messages";
import type { TaskList } from "@/lib/office/tasks/list-tasks";
import type { Task } from "@/lib/office/tasks/task";
import type { Caller } from "@/lib/platform/auth/user";
import { runtime } from "@/lib/shared-runtime";

const MOST_PAGES = 100;
const MOST_TASKS = 500;

/** A stored result shows a task as it was, and its checkbox must show it as it is. */
async function currentTasks(caller: Caller, { messages }: ChatPage): Promise<Record<string, Task | null>> {
  const shown = messages
    .flatMap(({ parts }) => parts.filter(isToolPart))
    .reverse()
    .flatMap(({ output }) => {
      const data = output?.data as Partial<TaskList & { task: Task }> | null | undefined;
      return data?.tasks ?? data?.task ?? [];
    });
  const ids = [...new Set(shown.map(({ id }) => id))].slice(0, MOST_TASKS);
  const list =
    ids.length > 0 ? (await runtime().callTool<TaskList>(caller, "list_tasks", { ids })).data : null;
  if (!list) return {};
  return {
    ...Object.fromEntries(ids.map((id) => [id, null])),
    ...Object.fromEntries(list.tasks.map((task) => [task.id, task])),
  };
}

// Also serves /new and /chat/ID, through the rewrites in next.config.ts.
export default officePage(async (caller, { chat, pages, blank }) => {
  const { chats, sampleOffice } = runtime();
  if (blank) {
    const sampleColleague = await sampleOffice.colleagueOf(caller.user);
    return <ChatScreen welcome={{ sampleColleague, sampleTable: await sampleOffice.tableOf(caller.user) }} />;
  }
  if (!chat) return <ChatScreen today={<Today {...await readToday(caller)} />} />;
  const page = await chats.get(caller.user, chat, {
    pages: Math.min(MOST_PAGES, Math.max(1, parseInt(pages ?? "") || 1)),
  });
  return <ChatScreen page={page} tasks={await currentTasks(caller, page)} />;
});
