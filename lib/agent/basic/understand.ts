export interface RequestContext {
  now: Date;
  timeZone: string;
  /** Full names of the user's colleagues. */
  people: string[];
}

export type Understanding =
  | { kind: "call"; tool: string; input: Record<string, unknown> }
  | { kind: "form"; tool: string; input: Record<string, unknown> }
  | { kind: "change-task"; tool: "update_task" | "delete_task"; title: string; input: Record<string, unknown> }
  | { kind: "help" };

export function understand(_text: string, _context: RequestContext): Understanding {
  return { kind: "help" };
}
