import type { Attachment } from "@/lib/platform/db/generated/client";
import type { Platform } from "@/lib/platform/services";

export function downloadPart(
  _platform: Platform,
  { name }: Attachment,
  _signal: AbortSignal,
): Promise<Buffer> {
  return Promise.reject(new Error(`No account holds ${name}`));
}
