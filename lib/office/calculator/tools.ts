import type { Tool } from "@/lib/tools/define";
import { executeCalculation } from "./execute-calculation";

export const calculatorTools: Tool[] = [executeCalculation];
