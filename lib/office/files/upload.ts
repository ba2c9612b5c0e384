import type { Caller } from "@/lib/platform/auth/user";
import { callTool } from "@/lib/tools/call-tool";
import type { Ledger } from "@/lib/tools/ledger/ledger";
import type { Result } from "@/lib/tools/results";
import { stageContent } from "./content";
import { assertFree } from "./folders";
import { cleanNewPath } from "./paths";

/** What to do if the path is taken. Without either, the file is replaced. */
export interface UploadOptions {
  keep_both?: boolean;
  only_new?: boolean;
}

/** The bytes are too many for a ledger row, so they are staged first and the action only names them. */
export async function uploadFile(
  ledger: Ledger,
  caller: Caller,
  typedPath: string,
  bytes: Buffer,
  options: UploadOptions = {},
): Promise<Result> {
  const path = cleanNewPath(typedPath);
  ledger.registry.require("store_upload", caller.user);
  // Checked again when it is stored. This only spares reading a file that would be refused.
  if (options.only_new && !options.keep_both)
    await assertFree({ db: ledger.platform.db, user: caller.user }, path, "path");
  const upload_id = await stageContent(ledger.platform, caller.user, path, bytes);
  return callTool(
    ledger,
    caller,
    "store_upload",
    { path, upload_id, ...options },
    { approved: caller.surface === "page" },
  );
}
