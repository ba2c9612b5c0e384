// What a message will carry. A plan names each file's version, which never changes.
import { posix } from "node:path";
import { detectMimeType } from "nodemailer/lib/mime-funcs";
import { AppError } from "@/lib/platform/errors";
import type { OpenContext, ToolContext } from "@/lib/tools/define";
import { findFile, openFile } from "../files/open-file";
import { toFileNames } from "./attachment-path";

/** What the large providers accept. */
const MOST_MAIL_MB = 25;

export interface Attached {
  /** Where it was taken from. */
  path: string;
  name: string;
  type: string;
  size: number;
  contentId: string;
}

export function assertMailable(files: { size: number }[]): void {
  const megabytes = files.reduce((sum, { size }) => sum + size, 0) / 1024 / 1024;
  if (megabytes <= MOST_MAIL_MB) return;
  const text = {
    en: `An e-mail's attachments may be ${MOST_MAIL_MB} MB in all, but these are ${megabytes.toFixed(1)} MB. Send fewer at a time.`,
    zh: `一封邮件的附件总共不能超过 ${MOST_MAIL_MB} MB，现在是 ${megabytes.toFixed(1)} MB。请分几次发送。`,
  };
  throw new AppError("LIMIT_EXCEEDED", text, { field: "attachments" });
}

export async function fetchAttached(context: OpenContext, paths: string[]): Promise<void> {
  for (const path of paths) await openFile(context, path, "attachments");
}

export async function planAttached(context: ToolContext, paths: string[]): Promise<Attached[]> {
  const files = [];
  for (const path of new Set(paths)) files.push(await findFile(context, path, "attachments"));
  const names = toFileNames(files.map(({ path }) => posix.basename(path)));
  return files.map(({ path, content }, index) => {
    const name = names[index]!;
    return { path, name, type: detectMimeType(name), size: content.size, contentId: content.id };
  });
}
