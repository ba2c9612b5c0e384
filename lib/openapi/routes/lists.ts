import { z } from "zod";
import type { ImportReport } from "@/lib/office/people/exchange/contact-files";
import { filterSchema } from "@/lib/office/tasks/filter";
import type { RouteGroup } from "../route";

const importQuery = z.object({
  project: z.string().optional(),
  date_order: z.enum(["day_first", "month_first"]).optional(),
});

const contactReport: z.ZodType<ImportReport> = z.object({
  added: z.number(),
  already_there: z.number(),
  problems: z.array(z.object({ line: z.number(), message: z.string() })),
  problem_count: z.number(),
});

export const LIST_ROUTES: RouteGroup = {
  title: { en: "Tasks and contacts as files", zh: "任务与联系人的导入导出" },
  routes: [
    {
      id: "importTasks",
      call: "POST /tasks/import",
      summary: { en: "Import tasks from CSV", zh: "从 CSV 导入任务" },
      ...{ query: importQuery, body: "text/csv", data: "import_tasks", isAction: true },
    },
    {
      id: "previewTaskImport",
      call: "POST /tasks/import/preview",
      summary: { en: "See what an import of tasks would do", zh: "预览任务导入的结果" },
      ...{ query: importQuery, body: "text/csv", data: "preview_task_import" },
    },
    {
      id: "exportTasks",
      call: "GET /tasks.csv",
      summary: { en: "Export tasks", zh: "导出任务" },
      ...{ query: filterSchema, example: { status: "open" }, gives: ["text/csv"] },
    },
    {
      id: "importContacts",
      call: "POST /contacts/import",
      summary: { en: "Import contacts from vCard or CSV", zh: "从 vCard 或 CSV 导入联系人" },
      ...{ body: "text/vcard", data: contactReport, isAction: true },
    },
    {
      id: "exportContacts",
      call: "GET /contacts.vcf",
      summary: { en: "Export contacts", zh: "导出联系人" },
      gives: ["text/vcard"],
    },
  ],
};
