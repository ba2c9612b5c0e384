import type { Models } from "@/lib/models/models";
import type { Tool } from "@/lib/tools/define";
import type { Registry } from "@/lib/tools/registry";
import { askModel } from "./ask-model";
import { deleteWorkflow } from "./delete-workflow";
import { listWorkflows } from "./list-workflows";
import { runWorkflow } from "./run-workflow";
import { saveWorkflow } from "./save-workflow";
import { createSchedule } from "./schedules/create-schedule";
import { deleteSchedule } from "./schedules/delete-schedule";
import { updateSchedule } from "./schedules/update-schedule";

export function workflowTools(registry: Registry, models: Models, start: (runId: string) => void): Tool[] {
  return [
    ...[
      saveWorkflow(registry),
      runWorkflow(registry, start),
      listWorkflows,
      deleteWorkflow,
      askModel(models),
    ],
    ...[createSchedule(registry), updateSchedule(registry), deleteSchedule],
  ];
}
