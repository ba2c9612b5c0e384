"use client";

import { Check, Mail, MessageSquare } from "lucide-react";
import { type ReactNode, useOptimistic, useTransition } from "react";
import { useTranslations } from "use-intl";
import { v4 as uuid } from "uuid";
import type { Task } from "@/lib/office/tasks/task";
import { runTool } from "@/lib/server-actions/tools";
import { Badge } from "../ui/badge";
import { Link } from "../ui/link";
import { useRequest } from "../ui/use-request";
import { Fact, TaskFacts } from "./task-facts";
import { useReceipt } from "./use-receipt";

interface Props {
  task: Task;
  isOverdue?: boolean;
  isDeleted?: boolean;
  hidesProject?: boolean;
  /** The Tasks page gives its own title, and there the row links back to its chat. */
  title?: ReactNode;
  /** In place of the checkbox that completes it. */
  checkbox?: ReactNode;
}

function DoneCheckbox({ task: { id, title, status }, isDeleted }: Props): ReactNode {
  const t = useTranslations("tasks");
  const receipt = useReceipt();
  const { run } = useRequest();
  const [, startTransition] = useTransition();
  const [isDone, showDone] = useOptimistic(status === "done");

  const toggle = () =>
    startTransition(async () => {
      showDone(!isDone);
      const result = await run(() =>
        runTool("update_task", { id, status: isDone ? "todo" : "done" }, uuid()),
      );
      if (result) receipt(t(isDone ? "changed" : "completed", { count: 1 }), result);
    });

  return (
    <label className="relative grid size-6 shrink-0 place-items-center">
      <input
        type="checkbox"
        checked={isDone}
        disabled={isDeleted}
        onChange={toggle}
        aria-label={t("complete", { title })}
        data-done
        className="size-[18px] cursor-pointer appearance-none rounded-full border-[1.5px] border-edge checked:border-accent checked:bg-accent hover:border-accent"
      />
      {isDone && <Check strokeWidth={3} className="pointer-events-none absolute size-3 text-white" />}
    </label>
  );
}

export function TaskRow({ task, isOverdue, isDeleted, hidesProject, title, checkbox }: Props): ReactNode {
  const t = useTranslations();
  const { status } = task;
  const messagePath = /\/inbox\/\w+$/m.exec(task.notes ?? "")?.[0];
  const isStruck = status === "done" || isDeleted;
  return (
    <div className="group/task flex items-start gap-2">
      <div className="-mt-0.5 -ml-1">{checkbox ?? <DoneCheckbox task={task} isDeleted={isDeleted} />}</div>
      <div className="flex min-w-0 flex-1 flex-wrap items-center justify-between gap-x-4 gap-y-0.5">
        <span
          className={`flex grow wrap-anywhere group-has-[[data-done]:checked]/task:text-muted ${isStruck ? "text-muted line-through" : ""}`}
        >
          {title ?? task.title}
        </span>
        <div className="flex flex-wrap items-center gap-x-3 gap-y-0.5 text-xs text-muted empty:hidden max-sm:w-full">
          {isDeleted && <Badge>{t("tasks.deleted")}</Badge>}
          {status !== "todo" && status !== "done" && (
            <Badge tone={status === "backlog" ? "neutral" : "accent"}>{t(`values.${status}`)}</Badge>
          )}
          {title && task.chat_id && (
            <Link href={`/chat/${task.chat_id}`} className="py-1 hover:text-link">
              <Fact icon={MessageSquare}>{t("tasks.fromChat")}</Fact>
            </Link>
          )}
          {title && messagePath && (
            <Link href={messagePath} className="py-1 hover:text-link">
              <Fact icon={Mail}>{t("inbox.fromMessage")}</Fact>
            </Link>
          )}
          <TaskFacts task={task} isOverdue={isOverdue} hidesProject={hidesProject} />
        </div>
      </div>
    </div>
  );
}
