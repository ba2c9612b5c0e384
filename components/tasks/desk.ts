import { createContext, use } from "react";
import type { ProjectList } from "@/lib/office/tasks/list-projects";
import type { Changes } from "./use-changes";
import type { Receipt } from "./use-receipt";
import type { Selection } from "../ui/use-selection";

export type ListedProject = ProjectList["projects"][number];

/** What the parts of the Tasks page share. */
export interface Desk extends Changes {
  projects: ListedProject[];
  /** The one being looked at. */
  project: ListedProject | undefined;
  selection: Selection;
  receipt: Receipt;
  open: (id: string) => void;
}

export const DeskContext = createContext<Desk | null>(null);

export function useDesk(): Desk {
  return use(DeskContext)!;
}
