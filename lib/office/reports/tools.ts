import type { Tool } from "@/lib/tools/define";
import { createReport } from "./create-report";
import { createWeeklyReport } from "./create-weekly-report";

export const reportTools: Tool[] = [createReport, createWeeklyReport];
