import { invalid } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import { newId } from "@/lib/platform/ids";
import { type Bundle, gather, type Outline, outlineOf, renamed } from "./bundle";
import { colleaguesOwn, gatherChosen, ticked } from "./change";
import { type FileContext, isFolder, kindAt, missingFolders, needsOverwrite, pathTaken } from "./folders";
import { extensionOf, isInside, isShared, joinPath, nameOf } from "./names";
import { cleanFolder } from "./paths";
import { type Owner, ownersOf } from "./team";
import type { Discard } from "./trash";

export interface MoveInput {
  path: string | string[];
  to: string;
  overwrite?: boolean;
  exact?: boolean;
  skip?: string[];
}

export interface Move extends Outline {
  to: string;
  replaces: Discard | null;
  isSkipped: boolean;
}

export interface MovePlan {
  moves: Move[];
  owners: Owner[];
  newFolders: string[];
}

/** Whether `to` names the folder to move into, and not the new path itself. */
async function namesFolder(
  context: FileContext,
  input: MoveInput,
  to: string,
  first: Bundle,
): Promise<boolean> {
  if ([input.path].flat().length > 1 || /[\\/]$/.test(input.to) || to === "") return true;
  if (input.exact) return false;
  if (await isFolder(context, to)) return true;
  const extension = first.folders.length === 0 && extensionOf(first.path);
  if (!extension || extensionOf(to)) return false;
  throw invalid("to", {
    en: `${quote(to)} could be a new folder or a new name. Write ${quote(`${to}/`)} to move the file into it, or ${quote(`${to}.${extension}`)} to rename the file.`,
    zh: `${quote(to)} 既可能是新文件夹，也可能是新文件名。移入文件夹请写 ${quote(`${to}/`)}，重命名请写 ${quote(`${to}.${extension}`)}。`,
  });
}

async function assertMovable(context: FileContext, bundle: Bundle, to: string): Promise<void> {
  const { path } = bundle;
  if (to === path) {
    throw invalid("to", {
      en: `${quote(path)} is there already. Give another name or folder.`,
      zh: `${quote(path)} 已在该位置。请指定其他名称或文件夹。`,
    });
  }
  if (bundle.folders.length > 0 && isInside(to, path)) {
    throw invalid("to", {
      en: `The folder ${quote(path)} cannot go inside itself. Choose another folder.`,
      zh: `不能把文件夹 ${quote(path)} 移到它自己里面。请选择其他文件夹。`,
    });
  }
  renamed(bundle, to, "to");
  // It would be gone for its owner, and in no trash that they can see.
  if (!isShared(to) && (await ownersOf(context, [bundle])).length > 0) {
    throw colleaguesOwn(
      path,
      "Only they can take it out of team/. Download it to have a copy.",
      "只有对方可以将其移出 team/。如需副本，请下载。",
    );
  }
}

async function findReplaced(
  context: FileContext,
  { folders }: Bundle,
  to: string,
  overwrite = false,
): Promise<Bundle | null> {
  const kind = await kindAt(context, to);
  if (!kind) return null;
  if (kind === "folder" || folders.length > 0) throw pathTaken(to, kind, "to");
  if (!overwrite) throw needsOverwrite(to, "to");
  return gather(context, to);
}

export async function planMove(context: FileContext, input: MoveInput): Promise<MovePlan> {
  const found = await gatherChosen(context, input);
  const target = cleanFolder(input.to, "to");
  const isInto = await namesFolder(context, input, target, found[0]!.bundle);
  const moves: Move[] = [];
  const replaced: Bundle[] = [];
  for (const { bundle, isSkipped } of found) {
    const to = isInto ? joinPath(target, nameOf(bundle.path)) : target;
    const move = { ...outlineOf(bundle), to, isSkipped, replaces: null };
    if (isSkipped) {
      moves.push(move);
      continue;
    }
    if (ticked(moves).some((other) => other.to === to)) {
      throw invalid("path", {
        en: `Two of these are named ${quote(nameOf(to))}, and one folder cannot hold both. Rename one first.`,
        zh: `其中有两项都叫 ${quote(nameOf(to))}，不能放进同一个文件夹。请先重命名其中一项。`,
      });
    }
    await assertMovable(context, bundle, to);
    const old = await findReplaced(context, bundle, to, input.overwrite);
    if (old) replaced.push(old);
    moves.push({ ...move, replaces: old && { ...outlineOf(old), trashId: newId() } });
  }
  const newFolders = await missingFolders(context, moves[0]!.to, "to");
  return { moves, newFolders, owners: await ownersOf(context, replaced) };
}
