import { AppError } from "@/lib/platform/errors";
import type { Text } from "@/lib/platform/i18n";
import { MOST_CALLS, MOST_CHARACTERS, MOST_ITEMS, MOST_LEVELS, MOST_STEPS } from "./limits";

const exceeded = (text: Text) => new AppError("LIMIT_EXCEEDED", text, { field: "steps" });
const most = (kind: keyof typeof MOST_CHARACTERS) => MOST_CHARACTERS[kind].toLocaleString("en");

export const TOO_MUCH = {
  steps: (count: number): AppError =>
    exceeded({
      en: `A workflow may have at most ${MOST_STEPS} steps, but this has ${count}. Use for_each, or split it.`,
      zh: `一个工作流最多 ${MOST_STEPS} 步，现在有 ${count} 步。请改用 for_each，或拆分工作流。`,
    }),
  calls: (count: number): AppError =>
    exceeded({
      en: `A run may make at most ${MOST_CALLS} calls, but this needs ${count} or more. Give it a shorter list, or a tool that takes many items at once.`,
      zh: `一次运行最多调用 ${MOST_CALLS} 次，现在至少需要 ${count} 次。请缩短列表，或改用可一次处理多项的工具。`,
    }),
  levels: (): AppError =>
    exceeded({
      en: `Workflows may call each other at most ${MOST_LEVELS} levels deep. Put some of the steps together.`,
      zh: `工作流最多嵌套 ${MOST_LEVELS} 层。请合并部分步骤。`,
    }),
  definition: (): AppError =>
    exceeded({
      en: `A workflow may have at most ${most("definition")} characters. Keep long text in a file, and read it in a step.`,
      zh: `一个工作流最多 ${most("definition")} 个字符。请把长文本存入文件，再在步骤中读取。`,
    }),
  input: (): AppError =>
    exceeded({
      en: `A step's input may have at most ${most("input")} characters once its references are filled in. Refer to less.`,
      zh: `填入引用后，一个步骤的输入最多 ${most("input")} 个字符。请减少引用的内容。`,
    }),
  items: (): AppError =>
    exceeded({
      en: `The loops of a run may look at ${MOST_ITEMS.toLocaleString("en")} items in all. Filter the list in an earlier step.`,
      zh: `一次运行中的循环总共最多处理 ${MOST_ITEMS.toLocaleString("en")} 项。请先在前面的步骤中筛选列表。`,
    }),
  run: (): AppError =>
    exceeded({
      en: `The inputs and results of a run may have at most ${most("run")} characters in all. Read and pass on less in each step.`,
      zh: `一次运行的全部输入和结果最多 ${most("run")} 个字符。请减少每一步读取和传递的内容。`,
    }),
};
