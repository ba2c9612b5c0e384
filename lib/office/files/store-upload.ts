import { z } from "zod";
import { AppError } from "@/lib/platform/errors";
import { defineTool, type Tool } from "@/lib/tools/define";
import { assertFree, freePath } from "./folders";
import { cleanPath } from "./paths";
import { PLACING, planPlacing } from "./place-file";

export const storeUpload: Tool = defineTool({
  ...PLACING,
  name: "store_upload",
  description:
    "The last step of PUT /api/v1/files/{path}: gives uploaded bytes their path. Use that call instead.",
  title: { en: "Upload a file", zh: "上传文件" },
  activity: { en: "Storing the file…", zh: "正在保存文件…" },
  examples: [{ path: "notes/plan.md", upload_id: "7k2m9qxw4hd3" }],
  tags: ["files"],
  offered: false,
  input: z.strictObject({
    path: z.string(),
    upload_id: z.string(),
    keep_both: z.boolean().optional(),
    only_new: z.boolean().optional(),
  }),
  form: { path: { en: "Path", zh: "路径" } },

  async prepare({ path: typed, upload_id: contentId, keep_both, only_new }, context) {
    const { db, user } = context;
    const path = cleanPath(typed);
    if (!(await db.content.findUnique({ where: { id: contentId, uploaderId: user.id, named: false } }))) {
      const text = {
        en: "There is no such upload. Upload the file again.",
        zh: "找不到此次上传，请重新上传文件。",
      };
      throw new AppError("RESOURCE_NOT_FOUND", text, { field: "upload_id" });
    }
    if (only_new && !keep_both) await assertFree(context, path, "path");
    return planPlacing(context, keep_both ? await freePath(context, path) : path, contentId);
  },
});
