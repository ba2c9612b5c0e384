export function fileUrl(path: string): string {
  return `/api/v1/files/${path.split("/").map(encodeURIComponent).join("/")}`;
}

export function folderHref(folder: string): string {
  return folder ? `/files?${new URLSearchParams({ folder })}` : "/files";
}
