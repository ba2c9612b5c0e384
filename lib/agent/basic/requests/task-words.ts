import { fragment, labelOf, pattern } from "./patterns";

export const TASK = fragment`(?:task|taks|tsak|to-?do(?: item)?|to do item|reminder|action item)\b`;
export const TASK_LIST = fragment`(?:(?:task|to-?do|to do)s? list|tasks|to-?dos|to-?do|reminders|list)\b`;
export const TASK_ZH = fragment`待办(?:事项|任务)?|代办(?:事项)?|任务|提醒事项|todo`;
export const TASK_LIST_ZH = fragment`(?:我的)?${TASK_ZH}(?:列表|清单)?(?:里面?|中|上)?`;

export const LEVEL = fragment`(?:urgent|critical|highest|top|high|hi|medium|med|normal|lowest|low)\b`;
export const LEVEL_ZH = fragment`紧急|最高|[很较]?高|中等?|普通|一般|[最较]?低`;

export type Priority = "low" | "medium" | "high" | "urgent";

const PRIORITY_CUES: [Priority, RegExp][] = [
  ["low", pattern`\b(?:low|lowest|not urgent|not important|no rush|no hurry)\b|低|不着?急|不紧急|不重要`],
  ["urgent", pattern`\b(?:urgent|urgently|critical|highest|asap)\b|急|最高`],
  ["high", pattern`\b(?:high|hi|top|important)\b|高|重要`],
  ["medium", pattern`\b(?:medium|med|normal)\b|中|普通|一般`],
];

export function priorityOf(words: string): Priority | undefined {
  return labelOf(words, PRIORITY_CUES);
}
