import { z } from "zod";
import type { User } from "@/lib/platform/auth/user";
import { formatDay, formatTime, hasTime } from "@/lib/platform/dates/format";
import { withOffset } from "@/lib/platform/dates/zone";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { AppError } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import { cut } from "@/lib/platform/validate";
import type { Choice, ToolContext } from "@/lib/tools/define";
import { personSchema, toPerson } from "../people/person";

export const PRIORITIES = ["low", "medium", "high", "urgent"] as const;
export const STATUSES = ["todo", "in_progress", "done"] as const;
export type Priority = (typeof PRIORITIES)[number];
export type Status = (typeof STATUSES)[number];

export const taskSchema = z.object({
  id: z.string(),
  title: z.string(),
  due_date: z.string().nullable(),
  priority: z.enum(PRIORITIES),
  status: z.enum(STATUSES),
  assignee: personSchema.nullable(),
  project: z.string().nullable(),
  notes: z.string().nullable(),
  chat_id: z.string().nullable().describe("The chat of yours in which it was made"),
  sample: z.boolean(),
  outside_text: z.boolean().describe("Its text may not be your own"),
});
export type Task = z.infer<typeof taskSchema>;

export const WITH_ASSIGNEE = {
  assignee: { select: { id: true, name: true, email: true, sample: true } },
} as const;
export type TaskRow = Prisma.TaskGetPayload<{ include: typeof WITH_ASSIGNEE }>;

/** A task is seen by its creator and its assignee. */
export function visibleTo(user: User): Prisma.TaskWhereInput {
  return { deletedAt: null, OR: [{ creatorId: user.id }, { assigneeId: user.id }] };
}

export async function requireTask({ db, user }: ToolContext, id: string): Promise<TaskRow> {
  const row = await db.task.findFirst({ where: { id, ...visibleTo(user) }, include: WITH_ASSIGNEE });
  if (row) return row;
  const text = {
    en: `You have no task with the id ${quote(id)}. It may have been deleted; list your tasks to find the right one.`,
    zh: `找不到 id 为 ${quote(id)} 的任务，它可能已被删除。请先列出任务再选择。`,
  };
  throw new AppError("RESOURCE_NOT_FOUND", text, { field: "id" });
}

export function changedSince(title: string): AppError {
  return new AppError("CONFLICT", {
    en: `The task ${quote(title)} has been changed or deleted since, so it was left as it is.`,
    zh: `任务 ${quote(title)} 此后已被修改或删除，因此保持现状。`,
  });
}

export async function taskChoices({ db, user }: ToolContext): Promise<Choice[]> {
  const rows = await db.task.findMany({ where: visibleTo(user), orderBy: { createdAt: "desc" }, take: 200 });
  return rows.map(({ id, title }) => ({ value: id, label: title }));
}

export function toTask(row: TaskRow, user: User): Task {
  const isOwn = row.creatorId === user.id;
  return {
    id: row.id,
    title: row.title,
    due_date: row.dueAt ? withOffset(row.dueAt, user.timeZone) : row.dueDay,
    priority: row.priority as Priority,
    status: row.status as Status,
    assignee: row.assignee && toPerson(row.assignee),
    project: row.project,
    notes: row.notes,
    chat_id: isOwn ? row.chatId : null,
    sample: row.sample,
    outside_text: row.outsideText || !isOwn,
  };
}

/** One line for the model. */
export function describeTask({
  id,
  title,
  status,
  priority,
  due_date: due,
  assignee,
  project,
  notes,
}: Task): string {
  return [
    `[id ${id}] ${title}`,
    status,
    `${priority} priority`,
    due && `due ${formatDay(due, "en")}${hasTime(due) ? ` ${formatTime(due)}` : ""}`,
    assignee && `assigned to ${assignee.name}`,
    project && `project ${project}`,
    notes && `notes: ${notes.length > 200 ? `${cut(notes, 200)}…` : notes}`,
  ]
    .filter(Boolean)
    .join(" | ");
}
