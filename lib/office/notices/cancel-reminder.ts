import { z } from "zod";
import { AppError } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import { type Choice, defineTool, type Tool, type ToolContext } from "@/lib/tools/define";
import {
  callOff,
  describeReminder,
  lineForModel,
  reminderFields,
  reminderSchema,
  toPlanned,
  toReminder,
  upcomingOf,
  upcomingReminders,
} from "./reminder";

async function reminderChoices({ db, user }: ToolContext): Promise<Choice[]> {
  return (await upcomingReminders(db, user)).map((planned) => ({
    value: planned.id,
    label: describeReminder(toReminder(planned, user), user.locale),
  }));
}

export const cancelReminder: Tool = defineTool({
  name: "cancel_reminder",
  description: "Cancel a reminder.",
  title: { en: "Cancel a reminder", zh: "取消提醒" },
  activity: { en: "Cancelling the reminder…", zh: "正在取消提醒…" },
  examples: [{ id: "7f3k9m2q8w4d" }],
  tags: ["reminders"],
  category: "write",
  permission: "auto",
  retry: { retries: 2, backoff: "exponential" },
  input: z.strictObject({ id: z.string() }),
  output: z.object({ reminder: reminderSchema }),
  form: { id: { en: "Reminder", zh: "提醒", choices: reminderChoices, only: true } },

  async prepare({ id }, { db, user }) {
    const row = await db.reminder.findFirst({ where: { ...upcomingOf(user), id } });
    // Like any deletion, it asks once a chat holds outside text.
    if (row) return { plan: toPlanned(row), isPrivate: false };
    const text = {
      en: `You have no coming reminder with the id ${quote(id)}. It may have come already; list your reminders to find the right one.`,
      zh: `没有 id 为 ${quote(id)} 的待发提醒，它可能已经发出。请先列出提醒再选择。`,
    };
    throw new AppError("RESOURCE_NOT_FOUND", text, { field: "id" });
  },

  preview: (plan, user) => ({
    title: { en: "Cancel a reminder", zh: "取消提醒" }[user.locale],
    verb: { en: "Cancel it", zh: "取消提醒" }[user.locale],
    fields: reminderFields(plan, user),
  }),
  planHoldsOutsideText: ({ outsideText }) => outsideText,

  async run(plan, { db, user, now }) {
    await callOff(db, user, plan.id, now);
    return { reminder: toReminder(plan, user) };
  },

  async undo({ id }, { db, now }) {
    const { count } = await db.reminder.updateMany({
      where: { id },
      data: { cancelledAt: null, updatedAt: now },
    });
    if (count > 0) return;
    throw new AppError("CONFLICT", {
      en: "This reminder was cancelled too long ago to bring back. Set a new one.",
      zh: "此提醒取消已久，无法恢复。请重新设置。",
    });
  },

  holdsOutsideText: ({ reminder }) => reminder.outside_text,
  render: ({ reminder }) => `Reminder cancelled: ${lineForModel(reminder)}`,
});
