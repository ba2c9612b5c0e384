// The browser imports this file, so it needs nothing from Node.
import type { Text } from "@/lib/platform/i18n";

export const MAX_FILE_MEGABYTES = 50;
export const MAX_FILE_BYTES: number = MAX_FILE_MEGABYTES * 1024 * 1024;

/** How long deleted files and replaced versions can be restored. */
export const TRASH_DAYS = 30;

/** In one move, delete or restore. More would hold up everybody's writes. */
export const MOST_FILES_AT_ONCE = 20_000;

export function tooLarge(bytes: number): Text {
  const megabytes = Math.ceil((bytes / 1024 / 1024) * 10) / 10;
  return {
    en: `A file may be ${MAX_FILE_MEGABYTES} MB, and this one is ${megabytes} MB. It was not stored.`,
    zh: `单个文件不能超过 ${MAX_FILE_MEGABYTES} MB，此文件有 ${megabytes} MB，未保存。`,
  };
}
