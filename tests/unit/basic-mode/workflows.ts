import { call, form, NO_WRITE, type Phrasing } from "./expectations";

const BRIEFING = "Morning briefing";
const run = (name: string) => call("run_workflow", { name });
const schedule = (workflow: string, when: string) => call("create_schedule", { workflow, when });

export const WORKFLOWS: Phrasing[] = [
  ["run the morning briefing", run(BRIEFING)],
  ["Please run my morning-briefing workflow now.", run(BRIEFING)],
  ['start "Send orders"', run("Send orders")],
  ["运行晨间简报", run("晨间简报")],
  ["帮我跑一下晨间简报", run("晨间简报")],
  ["run send orders every Monday at 9", schedule("Send orders", "every Monday at 9")],
  ["every weekday at 8:30, run the morning briefing", schedule(BRIEFING, "every weekday at 8:30")],
  ["schedule the morning briefing every day at 8", schedule(BRIEFING, "every day at 8")],
  ["run the morning briefing tomorrow at 9", schedule(BRIEFING, "tomorrow at 9")],
  ["每周一早上9点运行晨间简报", schedule("晨间简报", "每周一早上9点")],
  ["run the morning briefing for Mira", form("run_workflow", { name: BRIEFING })],
  ["run the morning briefing every day unless it is a holiday", NO_WRITE],
  ["run the evening briefing", NO_WRITE],
  ["run the morning briefings", NO_WRITE],
  ["运行晨间简报了吗", NO_WRITE],
  ["list my workflows", call("list_workflows")],
  ["what schedules do I have?", call("list_workflows")],
  ["我有哪些工作流", call("list_workflows")],
];
