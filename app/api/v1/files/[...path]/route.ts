import { z } from "zod";
import { readBytes } from "@/app/api/_http/body";
import { queryOf, route } from "@/app/api/_http/route";
import { sendFile } from "@/app/api/_http/send-file";
import { MAX_FILE_MEGABYTES } from "@/lib/office/files/limits";
import { validate } from "@/lib/platform/validate";
import { runtime } from "@/lib/shared-runtime";

const flag = z
  .enum(["true", "false"])
  .transform((value) => value === "true")
  .optional();
// Strict, since a misspelt option would replace the file that it was meant to keep.
const uploadQuery = z.strictObject({ keep_both: flag, only_new: flag });

export const { GET, POST, PUT, PATCH, DELETE } = route<{ path: string[] }>({
  async GET({ user }, request, { path }) {
    const isPreview = queryOf(request).preview === "true";
    return sendFile(await runtime().files.download(user, path.join("/")), { isPreview });
  },
  async PUT(caller, request, { path }) {
    const options = validate(uploadQuery, queryOf(request));
    return runtime().uploadFile(
      caller,
      path.join("/"),
      await readBytes(request, MAX_FILE_MEGABYTES),
      options,
    );
  },
});
