import type { Tool } from "@/lib/tools/define";
import { createTask } from "./create-task";
import { deleteTask } from "./delete-task";
import { listTasks } from "./list-tasks";
import { updateTask } from "./update-task";

export const taskTools: Tool[] = [createTask, listTasks, updateTask, deleteTask];
