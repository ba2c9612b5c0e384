import { readdir, realpath, stat } from "node:fs/promises";
import { join, sep } from "node:path";
import { isClutter, joinPath } from "@/lib/office/files/names";
import type { Text } from "@/lib/platform/i18n";

const CLUTTER = { en: "a hidden or lock file", zh: "隐藏文件或锁文件" };
const CIRCLE = { en: "a link that leads in a circle", zh: "循环指向的链接" };
const OUTSIDE = { en: "a link that leads out of the folder", zh: "指向文件夹之外的链接" };
const SPECIAL = { en: "not a regular file", zh: "不是普通文件" };

/** `source` is its path on disk, and `path` the one that it is to have in Deskhand. */
export type Found = { source: string; path: string } & (
  { kind: "file"; size: number } | { kind: "skipped"; reason: Text } | { kind: "failed"; error: unknown }
);

async function* inside(source: string, path: string, root: string, above: string[]): AsyncGenerator<Found> {
  for (const name of (await readdir(source)).sort()) {
    const inner = { source: join(source, name), path: joinPath(path, name) };
    if (isClutter(name)) yield { ...inner, kind: "skipped", reason: CLUTTER };
    else yield* walk(inner.source, inner.path, root, above);
  }
}

/** A file, or every file in a folder. A link is followed only while it stays inside that folder. */
export async function* walk(
  source: string,
  path: string,
  root?: string,
  above: string[] = [],
): AsyncGenerator<Found> {
  const skip = (reason: Text): Found => ({ source, path, kind: "skipped", reason });
  try {
    const real = await realpath(source);
    const facts = await stat(real);
    if (above.includes(real)) yield skip(CIRCLE);
    else if (root && !real.startsWith(join(root, sep))) yield skip(OUTSIDE);
    else if (facts.isDirectory()) yield* inside(source, path, root ?? real, [...above, real]);
    else if (facts.isFile()) yield { source, path, kind: "file", size: facts.size };
    else yield skip(SPECIAL);
  } catch (error) {
    const isLoop = root && (error as NodeJS.ErrnoException).code === "ELOOP";
    yield isLoop ? skip(CIRCLE) : { source, path, kind: "failed", error };
  }
}
