"use client";

import { type ReactNode, use, useEffect, useState } from "react";
import type { TaskList } from "@/lib/office/tasks/list-tasks";
import type { Task } from "@/lib/office/tasks/task";
import { ChatContext, type ChatFacts } from "../../chat/chat-context";
import { ask } from "../../data/api";
import { useViewer } from "../../shell/viewer";

interface Props {
  tool: string;
  result: unknown;
  children: ReactNode;
}

/** A step's result holds a task as it was, and its checkbox must show it as it is. */
export function CurrentTasks({ tool, result, children }: Props): ReactNode {
  const facts = use(ChatContext);
  const [tasks, setTasks] = useState<ChatFacts["tasks"]>({});
  const data = /^(list_tasks|create_task)$/.test(tool)
    ? (result as Partial<TaskList & { task: Task }> | null)
    : null;
  const shown = [data?.tasks ?? data?.task ?? []]
    .flat()
    .map(({ id }) => id)
    .join();
  // Every redraw brings a new one.
  const viewer = useViewer();
  useEffect(() => {
    if (!shown) return;
    let isLatest = true;
    const ids = shown.split(",");
    // The next redraw asks again.
    void ask<TaskList>("tools/list_tasks", { ids }).then(
      ({ data: now }) =>
        isLatest &&
        now &&
        setTasks(Object.fromEntries(ids.map((id) => [id, now.tasks.find((task) => task.id === id) ?? null]))),
      () => {},
    );
    return () => void (isLatest = false);
  }, [shown, viewer]);
  return <ChatContext value={{ ...facts, tasks }}>{children}</ChatContext>;
}
