"use client";

import { createContext, type ReactNode, use } from "react";
import { formatDay, formatWhen } from "@/lib/platform/dates/format";
import type { User } from "@/lib/platform/auth/user";

export interface ToolLabel {
  name: string;
  title: string;
  activity: string;
  isOffered: boolean;
  isChange: boolean;
  /** Another system's answer is its result. */
  isOutside: boolean;
  /** Its form's labels, by field. */
  fields: Record<string, string>;
}

export interface Viewer extends User {
  /** YYYY-MM-DD in the user's zone. */
  today: string;
  hasModel: boolean;
  tools: ToolLabel[];
}

const Context = createContext<Viewer | null>(null);

export function ViewerProvider({ viewer, children }: { viewer: Viewer; children: ReactNode }): ReactNode {
  return <Context value={viewer}>{children}</Context>;
}

export function useViewer(): Viewer {
  return use(Context)!;
}

/** Whether the tool is another system's, such as an API's or a plug-in's. */
export function useIsOutside(tool: string): boolean {
  return useViewer().tools.some(({ name, isOutside }) => name === tool && isOutside);
}

export function useDates(): Record<"day" | "when", (value: string) => string> {
  const { locale, today } = useViewer();
  return {
    day: (value) => formatDay(value, locale, today),
    when: (value) => formatWhen(value, locale, today),
  };
}
