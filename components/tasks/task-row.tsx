"use client";

import { CalendarDays, Check, Flag, Hash, MessageSquare, StickyNote, UserRound } from "lucide-react";
import { type ReactNode, useOptimistic, useTransition } from "react";
import { useTranslations } from "use-intl";
import { v4 as uuid } from "uuid";
import type { Task } from "@/lib/office/tasks/task";
import { runTool } from "@/lib/server-actions/tools";
import { useToast } from "../shell/toasts";
import { useDates, useViewer } from "../shell/viewer";
import { Badge } from "../ui/badge";
import { Link } from "../ui/link";
import { useRequest } from "../ui/use-request";

const PRIORITY_COLOURS = { urgent: "text-bad", high: "text-warn", medium: "", low: "" };

interface Props {
  task: Task;
  isOverdue?: boolean;
  isDeleted?: boolean;
  /** Set on the dashboard, where the title opens the editor and the row links back to its chat. */
  onOpen?: () => void;
}

function Fact({ className = "", children }: { className?: string; children: ReactNode }): ReactNode {
  return (
    <span className={`flex min-w-0 items-center gap-1 wrap-anywhere [&>svg]:size-3.5 ${className}`}>
      {children}
    </span>
  );
}

export function TaskRow({ task, isOverdue, isDeleted, onOpen }: Props): ReactNode {
  const t = useTranslations();
  const { when } = useDates();
  const { today } = useViewer();
  const toast = useToast();
  const { run } = useRequest();
  const [, startTransition] = useTransition();
  const [isDone, showDone] = useOptimistic(task.status === "done");
  const { id, title, due_date: due, priority, assignee, project, notes } = task;

  const toggle = () =>
    startTransition(async () => {
      showDone(!isDone);
      const result = await run(() =>
        runTool("update_task", { id, status: isDone ? "todo" : "done" }, uuid()),
      );
      if (result)
        toast({
          text: result.error?.message ?? t(isDone ? "tasks.changed" : "tasks.completed"),
          action: result.action,
        });
    });

  const isLate = !isDone && (isOverdue ?? (due !== null && due.slice(0, 10) < today));
  const titleStyle = `text-left wrap-anywhere ${isDone || isDeleted ? "text-muted line-through" : ""}`;
  return (
    <div className="flex items-start gap-2">
      <label className="relative -mt-0.5 -ml-1 grid size-6 shrink-0 place-items-center">
        <input
          type="checkbox"
          checked={isDone}
          disabled={isDeleted}
          onChange={toggle}
          aria-label={t("tasks.complete", { title })}
          className="peer size-[18px] cursor-pointer appearance-none rounded-full border-[1.5px] border-edge checked:border-accent checked:bg-accent hover:border-accent"
        />
        <Check
          strokeWidth={3}
          className="pointer-events-none absolute hidden size-3 text-white peer-checked:block"
        />
      </label>
      <div className="flex min-w-0 flex-1 flex-wrap items-center justify-between gap-x-4 gap-y-0.5">
        {onOpen ? (
          <button
            type="button"
            onClick={onOpen}
            className={`${titleStyle} grow cursor-pointer hover:text-link`}
          >
            {title}
          </button>
        ) : (
          <span className={titleStyle}>{title}</span>
        )}
        <div className="flex flex-wrap items-center gap-x-3 gap-y-0.5 text-xs text-muted max-sm:w-full">
          {isDeleted && <Badge>{t("tasks.deleted")}</Badge>}
          {task.sample && <Badge>{t("common.sample")}</Badge>}
          {task.status === "in_progress" && <Badge tone="accent">{t("values.in_progress")}</Badge>}
          {onOpen && task.chat_id && (
            <Link href={`/chat/${task.chat_id}`} className="py-1 hover:text-link">
              <Fact>
                <MessageSquare />
                {t("tasks.fromChat")}
              </Fact>
            </Link>
          )}
          {notes && (
            <span title={notes}>
              <StickyNote className="size-3.5" />
            </span>
          )}
          {project && (
            <Fact>
              <Hash />
              {project}
            </Fact>
          )}
          {assignee && (
            <Fact>
              <UserRound />
              {assignee.name}
            </Fact>
          )}
          {priority !== "medium" && (
            <Fact className={isDone ? "" : PRIORITY_COLOURS[priority]}>
              <Flag />
              {t(`values.${priority}`)}
            </Fact>
          )}
          {due && (
            <Fact className={isLate ? "text-bad" : ""}>
              <CalendarDays />
              {when(due)}
            </Fact>
          )}
        </div>
      </div>
    </div>
  );
}
