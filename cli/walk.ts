import { readdir, realpath, stat } from "node:fs/promises";
import { join, sep } from "node:path";
import { isClutter, joinPath } from "@/lib/office/files/names";

/** `source` is its path on disk, and `path` the one that it is to have in Deskhand. */
export type Found = { source: string; path: string } & (
  { kind: "file"; size: number } | { kind: "skipped"; reason: string } | { kind: "failed"; error: unknown }
);

async function* inside(source: string, path: string, root: string, above: string[]): AsyncGenerator<Found> {
  for (const name of (await readdir(source)).sort()) {
    const inner = { source: join(source, name), path: joinPath(path, name) };
    if (isClutter(name)) yield { ...inner, kind: "skipped", reason: "a hidden or lock file" };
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
  const skip = (reason: string): Found => ({ source, path, kind: "skipped", reason });
  try {
    const real = await realpath(source);
    const facts = await stat(real);
    if (above.includes(real)) yield skip("a link that leads in a circle");
    else if (root && !real.startsWith(join(root, sep))) yield skip("a link that leads out of the folder");
    else if (facts.isDirectory()) yield* inside(source, path, root ?? real, [...above, real]);
    else if (facts.isFile()) yield { source, path, kind: "file", size: facts.size };
    else yield skip("not a regular file");
  } catch (error) {
    const isLoop = root && (error as NodeJS.ErrnoException).code === "ELOOP";
    yield isLoop ? skip("a link that leads in a circle") : { source, path, kind: "failed", error };
  }
}
