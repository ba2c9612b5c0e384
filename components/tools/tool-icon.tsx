import { Calculator, CalendarDays, FileText, ListChecks, type LucideIcon, Mail, Wrench } from "lucide-react";
import type { ReactNode } from "react";

const BY_NOUN: [RegExp, LucideIcon][] = [
  [/calendar|date/, CalendarDays],
  [/task/, ListChecks],
  [/message/, Mail],
  [/file|document|upload/, FileText],
  [/calculation/, Calculator],
];

export function ToolIcon({ tool }: { tool: string }): ReactNode {
  const [, Icon = Wrench] = BY_NOUN.findLast(([noun]) => noun.test(tool)) ?? [];
  return <Icon className="text-muted" />;
}
