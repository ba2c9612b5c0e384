import { z } from "zod";
import { invalid } from "@/lib/platform/errors";
import { defineTool, type Tool } from "@/lib/tools/define";
import { MOST_FILES_AT_ONCE } from "./limits";
import { planPurging, PURGING } from "./purging";
import { ownItems } from "./trash";

export const emptyTrash: Tool = defineTool({
  ...PURGING,
  name: "empty_trash",
  description:
    "Remove your files from the trash for good, the oldest 20,000 items at a time. Team files that colleagues added stay.",
  title: { en: "Empty the trash", zh: "清空回收站" },
  activity: { en: "Emptying the trash…", zh: "正在清空回收站…" },
  examples: [{}],
  input: z.strictObject({}),
  form: {},

  async prepare(_input, { db, user }) {
    const items = await db.trashItem.findMany({
      where: ownItems(user),
      orderBy: { trashedAt: "asc" },
      take: MOST_FILES_AT_ONCE,
    });
    if (items.length > 0) return planPurging(items);
    throw invalid(undefined, {
      en: "The trash holds no file of yours, so there is nothing to delete.",
      zh: "回收站中没有你的文件，无需清空。",
    });
  },
});
