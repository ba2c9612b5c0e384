"use client";

import { lazy } from "react";
import type { Cards } from "../chat/cards";

// Most chats have no workflow, so they do not load these.
const WorkflowsCard = lazy(async () => ({ default: (await import("./chat-views")).WorkflowsCard }));
const SavedReceipt = lazy(async () => ({ default: (await import("./chat-views")).SavedReceipt }));
const ScheduleReceipt = lazy(async () => ({ default: (await import("./chat-views")).ScheduleReceipt }));

export const WORKFLOW_CARDS: Cards = {
  results: { list_workflows: WorkflowsCard },
  receipts: {
    save_workflow: SavedReceipt,
    create_schedule: ScheduleReceipt,
    update_schedule: ScheduleReceipt,
  },
};
