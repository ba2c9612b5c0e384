import { z } from "zod";
import { defineTool, type Tool } from "@/lib/tools/define";
import { pageInfo, pageInput, pageOutput, pageWindow, renderList } from "@/lib/tools/paging";
import { lineForModel, reminderSchema, toReminder, upcomingReminders } from "./reminder";

const output = z.object({ reminders: z.array(reminderSchema), ...pageOutput });
export type ReminderList = z.infer<typeof output>;

export const listReminders: Tool = defineTool({
  name: "list_reminders",
  description: "List coming reminders.",
  title: { en: "Coming reminders", zh: "待发的提醒" },
  activity: { en: "Checking your reminders…", zh: "正在查看提醒…" },
  examples: [{}],
  tags: ["reminders"],
  category: "read",
  permission: "auto",
  input: z.strictObject(pageInput),
  output,
  form: {},
  forPrograms: ["limit", "cursor"],

  async run(page, { db, user }) {
    const all = await upcomingReminders(db, user);
    const { skip, take } = pageWindow(page);
    const reminders = all.slice(skip, skip + take).map((planned) => toReminder(planned, user));
    return { reminders, ...pageInfo(page, all.length) };
  },

  holdsOutsideText: ({ reminders }) => reminders.some(({ outside_text }) => outside_text),
  render: ({ reminders, total }, room) =>
    total === 0
      ? "No reminder is still to come. Tasks with a due date are in list_tasks."
      : renderList(reminders.map(lineForModel), total, room),
});
