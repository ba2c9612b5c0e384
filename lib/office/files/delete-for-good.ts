import { z } from "zod";
import { defineTool, type Tool } from "@/lib/tools/define";
import { chosen, manyInput } from "@/lib/tools/many";
import { colleaguesOwn } from "./change";
import { TRASH_DAYS } from "./limits";
import { planPurging, PURGING } from "./purging";
import { findTrashItem, ownItems } from "./trash";

export const deleteForGood: Tool = defineTool({
  ...PURGING,
  name: "delete_for_good",
  description: "Remove items from the trash for good, by their ids from list_trash.",
  title: { en: "Delete files for good", zh: "永久删除文件" },
  activity: { en: "Deleting for good…", zh: "正在永久删除…" },
  examples: [{ id: "7k2m9qxw4hd3" }],
  input: z.strictObject({ id: manyInput.id }),
  form: {},

  async prepare(input, context) {
    const { db, user } = context;
    const items = [];
    for (const { id } of chosen(input)) {
      const item = await findTrashItem(context, id);
      if (!user.isAdmin && !(await db.trashItem.count({ where: { id, ...ownItems(user) } }))) {
        throw colleaguesOwn(
          item.path,
          `Only they or an administrator can delete it for good. It goes by itself after ${TRASH_DAYS} days.`,
          `只有对方或管理员可以将其永久删除。${TRASH_DAYS} 天后它会被自动清除。`,
        );
      }
      items.push(item);
    }
    return planPurging(items);
  },
});
