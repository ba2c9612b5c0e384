import { z } from "zod";
import { defineTool, type Tool } from "@/lib/tools/define";
import { fieldsOf, previewFields } from "./fields";
import { changedSince, requireTask, taskChoices, taskSchema, toTask, WITH_ASSIGNEE } from "./task";

export const deleteTask: Tool = defineTool({
  name: "delete_task",
  description: "Delete a task, by its id from list_tasks. To finish a task use update_task instead.",
  title: { en: "Delete a task", zh: "删除任务" },
  activity: { en: "Deleting the task…", zh: "正在删除任务…" },
  examples: [{ id: "7k2m9qxw4hd3" }],
  tags: ["tasks"],
  category: "write",
  permission: "auto",
  retry: { retries: 2, backoff: "exponential" },
  input: z.strictObject({ id: z.string() }),
  output: z.object({ task: taskSchema }),
  form: { id: { en: "Task", zh: "任务", choices: taskChoices, only: true } },

  async prepare({ id }, context) {
    const row = await requireTask(context, id);
    const { title, due, assignee } = fieldsOf(row);
    return { plan: { id, version: row.version, shown: { title, due, assignee } }, isPrivate: false };
  },

  preview: ({ shown }, user) => ({
    title: { en: "Delete a task", zh: "删除任务" }[user.locale],
    verb: { en: "Delete", zh: "删除" }[user.locale],
    fields: previewFields(shown, user),
  }),

  async run({ id, version, shown }, { db, user, now, touch }) {
    const row = await db.task.findUnique({ where: { id, version }, include: WITH_ASSIGNEE });
    if (!row) throw changedSince(shown.title);
    await db.task.update({ where: { id }, data: { deletedAt: now, version: version + 1 } });
    touch(row.creatorId, row.assigneeId);
    return { task: toTask(row, user) };
  },

  async undo({ id, version, shown }, { db, touch }) {
    const [row] = await db.task.updateManyAndReturn({
      where: { id, version: version + 1 },
      data: { deletedAt: null, version: version + 2 },
    });
    if (!row) throw changedSince(shown.title);
    touch(row.creatorId, row.assigneeId);
  },

  holdsOutsideText: ({ task }) => task.outside_text,
  render: ({ task }) => `Task deleted: ${task.title}`,
});
