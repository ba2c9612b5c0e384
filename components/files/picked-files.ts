// From what was dropped or picked to files with their paths inside it.
import { isClutter, joinPath } from "@/lib/office/files/names";

export interface Picked {
  path: string;
  file: File;
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  // A browser hands them over a hundred at a time.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (some.length === 0) return children;
    children.push(...some);
  }
}

async function* filesIn(entry: FileSystemEntry, folder: string): AsyncGenerator<Picked> {
  const path = joinPath(folder, entry.name);
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return yield { path, file };
  }
  for (const child of await childrenOf(entry as FileSystemDirectoryEntry))
    if (!isClutter(child.name)) yield* filesIn(child, path);
}

export async function droppedFiles({ items }: DataTransfer): Promise<Picked[]> {
  // Taken at once, since the browser empties the list when the event ends.
  const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const picked: Picked[] = [];
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) for await (const found of filesIn(entry, "")) picked.push(found);
    else if (file) picked.push({ path: file.name, file });
  }
  return picked;
}

export function pickedFiles(files: FileList): Picked[] {
  return [...files]
    .map((file) => ({ path: file.webkitRelativePath || file.name, file }))
    .filter(({ path }) => !path.split("/").slice(1).some(isClutter));
}
