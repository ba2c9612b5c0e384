import type { Tool } from "@/lib/tools/define";
import { queryCalendar } from "./query-calendar";
import { resolveDateTool } from "./resolve-date";

export const calendarTools: Tool[] = [queryCalendar, resolveDateTool];
