// What the tools that change files have in common.
import { z } from "zod";
import { AppError, invalid } from "@/lib/platform/errors";
import { type Locale, quote } from "@/lib/platform/i18n";
import type { ChangeTool } from "@/lib/tools/define";
import { chosen, manyInput } from "@/lib/tools/many";
import type { Preview } from "@/lib/tools/results";
import { assertFewEnough, type Bundle, gather, type Outline } from "./bundle";
import type { FileContext } from "./folders";
import { foldersAbove, TEAM } from "./names";
import { noSuchFile } from "./open-file";
import { cleanFolder } from "./paths";

export const FILE_CHANGE: Pick<ChangeTool, "category" | "permission" | "retry" | "tags"> = {
  category: "write",
  permission: "auto",
  retry: { retries: 2, backoff: "exponential" },
  tags: ["files"],
};

export const pathsInput = {
  path: z.union([z.string(), z.array(z.string()).min(1).max(500)]).describe("A file or folder, or a list"),
  skip: manyInput.skip,
};

export interface Chosen {
  bundle: Bundle;
  isSkipped: boolean;
}

/** The files and folders that were named. One that lies in a named folder goes with that folder. */
export async function gatherChosen(
  context: FileContext,
  { path: typed, skip }: { path: string | string[]; skip?: string[] },
): Promise<Chosen[]> {
  const named = new Set([typed].flat().map((path) => cleanFolder(path, "path")));
  if (named.has("") || named.has(TEAM)) {
    throw invalid("path", {
      en: "The top level and team/ itself cannot be moved or deleted. Name the files or folders in it.",
      zh: "不能移动或删除最上层和 team/ 本身。请指定其中的文件或文件夹。",
    });
  }
  const outermost = [...named].filter((path) => !foldersAbove(path).some((folder) => named.has(folder)));
  const found: Chosen[] = [];
  let count = 0;
  for (const { id: path, isSkipped } of chosen({ id: outermost, skip })) {
    const bundle = await gather(context, path);
    if (!bundle) throw noSuchFile(path, "path");
    assertFewEnough((count += bundle.files.length));
    found.push({ bundle, isSkipped });
  }
  return found;
}

export function colleaguesOwn(path: string, en: string, zh: string): AppError {
  return new AppError("AUTHORIZATION_ERROR", {
    en: `${quote(path)} is or holds a file that a colleague added. ${en}`,
    zh: `${quote(path)} 是（或包含）同事添加的文件。${zh}`,
  });
}

type Listed = Pick<Outline, "path" | "isFolder" | "fileCount">;

export function ticked<Item extends { isSkipped: boolean }>(items: Item[]): Item[] {
  return items.filter(({ isSkipped }) => !isSkipped);
}

export function folderNote({ isFolder, fileCount }: Listed, locale: Locale): string | undefined {
  if (!isFolder) return undefined;
  const count = fileCount.toLocaleString("en");
  return { en: `Folder of ${count} ${fileCount === 1 ? "file" : "files"}`, zh: `文件夹，含 ${count} 个文件` }[
    locale
  ];
}

export function pathLine(item: Listed, locale: Locale): Preview["fields"][number] {
  return { label: { en: "Path", zh: "路径" }[locale], value: item.path, note: folderNote(item, locale) };
}
