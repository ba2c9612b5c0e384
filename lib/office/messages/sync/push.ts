// Makes the server match what the user has done here. Each step may be repeated, and `settle` sees when all are done.
import type { Prisma } from "@/lib/platform/db/generated/client";
import { insertRows } from "@/lib/platform/db/insert-rows";
import { type Folder, GONE } from "../message";
import { removeMessages } from "../store";
import { canMove, deleteCopies, moveCopies, setSeen } from "./commands";
import { destinationFor, folderFor, rankOf, type ServerFolder } from "./folders";
import { giveWay, type Run, succeeds } from "./run";
import { type Copy, Groups, loadTracked, onServer, settle, spareCopies, type Tracked } from "./settle";
import { awaitsServersCopy, markOriginal, upload } from "./upload";

const FIRST_RETRY_MS = 10_000;
const LONGEST_RETRY_MS = 6 * 3_600_000;
/** About two days. */
const MOST_ATTEMPTS = 20;

const attemptsOf = ({ state, unpushed }: Tracked) => (state?.triedAt === unpushed ? state.attempts : 0);
const folderOf = ({ folders }: Run, id: number | null | undefined) =>
  folders.find((folder) => folder.id === id);

/** After a refusal each message goes by itself, so that one cannot hold up the others. */
const aloneIfRefused = (message: Tracked) => (attemptsOf(message) > 1 ? message.seq : 0);

/** Lets the server's state stand for these messages. */
async function giveUp(run: Run, seqs: number[]): Promise<void> {
  if (seqs.length === 0) return;
  await run.write(async (writing) => {
    const { db } = writing;
    const messages = await loadTracked(db, seqs);
    const copied = messages.filter(({ copies }) => copies.length > 0);
    for (const { seq, folder, unread } of copied)
      await db.mailState.update({ where: { seq }, data: { folder, unread } });
    await db.mailCopy.updateMany({ where: { seq: { in: seqs } }, data: { isUploaded: false } });
    await db.message.updateMany({ where: { seq: { in: seqs } }, data: { unpushed: 0 } });
    await settle(
      writing,
      run.owner.id,
      copied.map(({ seq }) => seq),
    );
  });
}

/** Before anything is tried, so that a change which breaks the connection is not tried again at once. */
async function noteAttempts(run: Run, seqs: number[]): Promise<Tracked[]> {
  return run.write(async ({ db, now }) => {
    const all = await loadTracked(db, seqs);
    const isVoid = ({ folder, copies }: Tracked) => folder === GONE && copies.length === 0;
    await removeMessages(db, run.owner.id, all.filter(isVoid));
    const messages = all.filter((message) => !isVoid(message));
    const unknown = messages.filter(({ state }) => !state);
    await insertRows(
      db,
      "MailState",
      unknown.map(({ seq }) => ({ seq, accountId: run.account.id })),
    );
    const notes = new Groups<Prisma.MailStateUpdateManyMutationInput, number>();
    for (const message of messages) {
      const [before, waits] = [attemptsOf(message), awaitsServersCopy(run, message)];
      const pause = before === 0 ? 0 : Math.min(FIRST_RETRY_MS * 2 ** (before - 1), LONGEST_RETRY_MS);
      const retryAt = BigInt(now.getTime() + (waits ? FIRST_RETRY_MS : pause));
      notes.add({ triedAt: message.unpushed, attempts: waits ? 0 : before + 1, retryAt }, message.seq);
    }
    for (const [data, seqs] of notes) await db.mailState.updateMany({ where: { seq: { in: seqs } }, data });
    return messages;
  });
}

/** Only where the user has changed it: a move never marks a mail as read. */
async function pushSeen(run: Run, messages: Tracked[]): Promise<void> {
  const groups = new Groups<[number, boolean, number], Copy>();
  for (const message of messages.filter(({ unread, state }) => unread !== state?.unread))
    for (const copy of message.copies.filter(({ isSeen }) => isSeen === message.unread))
      groups.add([copy.folderId, !message.unread, aloneIfRefused(message)], copy);
  for (const [[folderId, isSeen], copies] of groups)
    await succeeds(run, () => setSeen(run, folderOf(run, folderId)!, copies, isSeen));
}

/** A copy that the user has filed in another folder is theirs, and comes back as a message of its own. */
const isDiscarded = ({ folder }: Copy) => folder.role === "drafts" || folder.role === "trash";

async function pushDeletions(run: Run, messages: Tracked[]): Promise<void> {
  const groups = new Groups<[number, number], Copy>();
  for (const message of messages) {
    const copies = message.folder === GONE ? message.copies.filter(isDiscarded) : spareCopies(message);
    for (const copy of copies) groups.add([copy.folderId, aloneIfRefused(message)], copy);
  }
  for (const [[folderId], copies] of groups)
    await succeeds(run, () => deleteCopies(run, folderOf(run, folderId)!, copies));

  const gone = messages.filter(({ folder }) => folder === GONE).map(({ seq }) => seq);
  if (gone.length === 0) return;
  await run.write(async ({ db }) => {
    const off = (await loadTracked(db, gone)).filter(({ copies }) => !copies.some(isDiscarded));
    await removeMessages(db, run.owner.id, off);
    for (const { folderId } of off.flatMap(({ copies }) => copies)) run.session.compared.delete(folderId);
  });
}

/** The copies that keep a message from being in `to`. */
function copiesToMove({ copies }: Tracked, to: ServerFolder): Copy[] {
  const rank = rankOf(to.role === "all" ? "archive" : to.role);
  const above = copies.filter(({ folder }) => rankOf(folder.role) < rank);
  const moving = above.length > 0 ? above : copies.slice(0, 1);
  // Gmail does not let a mail leave Sent, except for the trash.
  return to.role === "all" ? moving.filter(({ folder }) => folder.role !== "sent") : moving;
}

async function pushMoves(run: Run, messages: Tracked[]): Promise<void> {
  const groups = new Groups<[number, number, boolean, number], Copy>();
  const stuck: number[] = [];
  for (const message of messages) {
    const { seq, folder, copies, state } = message;
    if (folder === GONE || copies.length === 0 || folder === onServer(copies).folder) continue;
    await succeeds(run, async () => {
      const home = folder === "archive" ? folderOf(run, state?.homeId) : undefined;
      const to = home ?? (await destinationFor(run, folder as Folder));
      // An earlier try has copied it, and ended before the original was deleted.
      const isThere = !canMove(run.client) && copies.some((copy) => folderFor(copy.folder.role) === folder);
      const moving = copiesToMove(message, to);
      if (moving.length === 0) stuck.push(seq);
      for (const copy of moving) groups.add([copy.folderId, to.id, isThere, aloneIfRefused(message)], copy);
    });
  }
  for (const [[fromId, toId, isThere], copies] of groups) {
    const [from, to] = [folderOf(run, fromId)!, folderOf(run, toId)!];
    await succeeds(run, () =>
      isThere ? deleteCopies(run, from, copies, "folder") : moveCopies(run, from, copies, to),
    );
    await giveWay();
  }
  await giveUp(run, stuck);
}

/** Call it just after a scan, once the newest mail has been fetched: an upload relies on Sent and Drafts being known. */
export async function push(run: Run, changed: number[], closedFolders: string[]): Promise<void> {
  const noted = await noteAttempts(run, changed);
  const isHopeless = (message: Tracked) =>
    attemptsOf(message) >= MOST_ATTEMPTS ||
    (message.needsUpload && message.folder !== GONE && Boolean(message.state?.isAppended));
  await giveUp(
    run,
    noted.filter(isHopeless).map(({ seq }) => seq),
  );
  const messages = noted.filter((message) => !isHopeless(message));
  const seqs = messages.map(({ seq }) => seq);
  // A change that was taken back needs no command.
  const copied = messages.filter(({ copies }) => copies.length > 0).map(({ seq }) => seq);
  await run.write((writing) => settle(writing, run.owner.id, copied));

  for (const step of [pushSeen, pushDeletions, pushMoves]) await step(run, await loadTracked(run.db, seqs));
  for (const message of messages.filter(({ needsUpload }) => needsUpload)) {
    const role = message.isDraft ? "drafts" : "sent";
    const isBlind = run.folders.some((folder) => folder.role === role && closedFolders.includes(folder.path));
    if (!isBlind && !awaitsServersCopy(run, message)) await succeeds(run, () => upload(run, message.seq));
  }
  for (const { seq, isSent, isDraft, state } of messages)
    if (isSent && !isDraft && !state) await succeeds(run, () => markOriginal(run, seq));
}
