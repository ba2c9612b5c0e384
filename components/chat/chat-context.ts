import { createContext } from "react";
import type { Task } from "@/lib/office/tasks/task";
import type { Action } from "@/lib/tools/results";
import type { Sources } from "./sources";

export interface ChatFacts {
  /** The tasks that this chat shows, as they are now. Null for one that is gone. */
  tasks: Record<string, Task | null>;
  /** Cards made by "Send again", which follow the card that they came from. */
  resends: Action[];
  sources: Sources;
}

export const ChatContext = createContext<ChatFacts>({ tasks: {}, resends: [], sources: new Map() });
