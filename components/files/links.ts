import type { FileInfo } from "@/lib/office/files/file";
import { isReport } from "@/lib/office/files/names";

export function fileUrl(path: string): string {
  return `/api/v1/files/${path.split("/").map(encodeURIComponent).join("/")}`;
}

/** Without a format, it gives the report's preview. */
export function reportUrl(path: string, format?: "docx" | "html"): string {
  return fileUrl(path).replace("files", "reports") + (format ? `?format=${format}` : "");
}

/** No other program opens a report as it is stored. */
export function downloadUrl({ path, problem }: FileInfo): string {
  return isReport(path) && !problem ? reportUrl(path, "docx") : fileUrl(path);
}

export function folderHref(folder: string): string {
  return folder ? `/files?${new URLSearchParams({ folder })}` : "/files";
}

export const TRASH_HREF = "/files?view=trash";

/** With `offset`, the passage there is highlighted. */
export function readerHref(path: string, offset?: number): string {
  return `/files/read?${new URLSearchParams({ path, ...(offset !== undefined && { offset: String(offset) }) })}`;
}

export function askHref(path: string): string {
  return `/new?${new URLSearchParams({ attach: path })}`;
}

export function saveToDevice(file: FileInfo): void {
  Object.assign(document.createElement("a"), { href: downloadUrl(file), download: "" }).click();
}
