import { z } from "zod";
import type { Text } from "@/lib/platform/i18n";
import { pageOutput } from "@/lib/tools/paging";
import { filterSchema, RUN_VERBS, type RunVerb, verbSchema } from "@/lib/workflows/run/runs";
import { runBriefSchema } from "@/lib/workflows/run/summary";
import type { Route, RouteGroup } from "../route";

const YAML = "application/yaml";
const object = z.looseObject({});
const data = z.object({
  run: runBriefSchema.extend({
    ...{ inputs: object, outputs: object, steps: z.array(object), chat_id: z.string().nullable() },
    declared_inputs: z.array(z.object({ name: z.string(), label: z.string().optional() })),
    can_cancel: z.boolean(),
    is_stuck: z.boolean().describe("Retry and skip apply"),
  }),
});

const VERBS: Record<RunVerb, Text> = {
  cancel: { en: "Cancel a run, and decline its cards", zh: "取消运行并拒绝其卡片" },
  retry: { en: "Try the step that holds a run up again", zh: "重试卡住的步骤" },
  skip: { en: "Skip the step that holds a run up", zh: "跳过卡住的步骤" },
};

export const WORKFLOW_ROUTES: RouteGroup = {
  title: { en: "Runs and workflow files", zh: "运行记录与工作流文件" },
  routes: [
    {
      id: "listRuns",
      call: "GET /runs",
      summary: { en: "List runs, newest first", zh: "列出运行记录，最新的在前" },
      query: filterSchema,
      data: z.object({ runs: z.array(runBriefSchema), ...pageOutput }),
    },
    {
      id: "getRun",
      call: "GET /runs/{id}",
      summary: { en: "Read a run, step by step", zh: "查看运行的各个步骤" },
      details: {
        en: "details=false leaves out the steps' results.",
        zh: "details=false 时不含各步骤的结果。",
      },
      query: z.object({ details: z.boolean().optional() }),
      data,
    },
    ...RUN_VERBS.map((verb): Route => ({
      id: `${verb}Run`,
      call: `POST /runs/{id}/${verb}`,
      summary: VERBS[verb],
      ...(verb === "skip" && { body: verbSchema, example: { step: 2 } }),
      data,
    })),
    {
      id: "importWorkflow",
      call: "POST /workflows/import",
      summary: { en: "Import a workflow from YAML", zh: "从 YAML 导入工作流" },
      details: {
        en: "A name that is taken is refused, unless replace is true.",
        zh: "名称已存在时会被拒绝，除非 replace 为 true。",
      },
      query: z.object({ replace: z.boolean().optional() }),
      ...{ body: YAML, data: "save_workflow", isAction: true },
    },
    {
      id: "exportWorkflow",
      call: "GET /workflows/export",
      summary: { en: "Export a workflow as YAML", zh: "将工作流导出为 YAML" },
      query: z.object({ name: z.string() }),
      example: { name: "Morning briefing" },
      gives: [YAML],
    },
  ],
};
