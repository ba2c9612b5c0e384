import type { Tool } from "@/lib/tools/define";
import { cancelReminder } from "./cancel-reminder";
import { createReminder } from "./create-reminder";
import { listReminders } from "./list-reminders";
import { notifyMe } from "./notify-me";

export const noticeTools: Tool[] = [createReminder, listReminders, cancelReminder, notifyMe];
