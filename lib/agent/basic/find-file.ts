// From the name of a file or folder to its path.
import { extensionOf, isShared, joinPath, nameOf, parentOf, TEAM } from "@/lib/office/files/names";
import { scopesOf } from "@/lib/office/files/paths";
import { containing } from "@/lib/platform/db/client";
import type { Run } from "../turn/run";
import { call, type FileChange, form, say, type Understanding } from "./requests/types";

const MOST_LOOKED_AT = 500;

interface Match {
  path: string;
  isFolder: boolean;
}

/** The one thing whose path, or else whose name, is just this. */
async function findOnly({ platform: { db }, caller }: Run, typed: string): Promise<Match | undefined> {
  const name = typed.normalize().replace(/\/$/, "");
  const scope = { in: scopesOf(caller.user) };
  for (const path of [name, containing(name)]) {
    const query = { where: { scope, path }, select: { path: true }, take: MOST_LOOKED_AT } as const;
    const found = [
      ...(await db.file.findMany(query)).map(({ path }) => ({ path, isFolder: false })),
      ...(await db.folder.findMany(query)).map(({ path }) => ({ path, isFolder: true })),
    ];
    const named = found.filter(({ path }) => `/${path}`.toLowerCase().endsWith(`/${name}`.toLowerCase()));
    if (named.length === 1 && found.length < MOST_LOOKED_AT) return named[0];
  }
  return undefined;
}

/** Undefined unless it is a folder that exists, or was plainly called one. */
async function folderFor(run: Run, { target, namesFolder }: FileChange): Promise<string | undefined> {
  if (/^(team\/?|团队)$/i.test(target)) return TEAM;
  const found = await findOnly(run, target);
  // A folder's bare name does not say that the file is to be shared.
  if (found?.isFolder) return isShared(found.path) && !isShared(target) ? undefined : found.path;
  return namesFolder || target.endsWith("/") ? target.replace(/\/$/, "") : undefined;
}

export async function findFile(run: Run, change: FileChange): Promise<Understanding> {
  const { verb, name, target, isSure } = change;
  const found = await findOnly(run, name);
  const path = found?.path ?? name;
  const act = found && isSure ? call : form;
  switch (verb) {
    case "delete":
      return act("delete_file", { path });
    case "share":
      if (!found || !isShared(path)) return act("move_file", { path, to: `${TEAM}/` });
      return say({ en: "The team can see that already.", zh: "团队成员已经可以看到它了。" });
    case "rename": {
      const kept = !found?.isFolder && !extensionOf(target) && extensionOf(path);
      const renamed = kept ? `${target}.${kept}` : target;
      const to = nameOf(renamed) === renamed ? joinPath(parentOf(path), renamed) : renamed;
      return act === call ? call("move_file", { path, to, exact: true }) : form("move_file", { path, to });
    }
    case "move": {
      const folder = await folderFor(run, change);
      if (folder !== undefined) return act("move_file", { path, to: `${folder}/` });
      return extensionOf(target)
        ? act("move_file", { path, to: target })
        : form("move_file", { path, to: `${target}/` });
    }
  }
}
