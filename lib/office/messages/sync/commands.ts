// The commands that change a folder, each with the record of what it did.
import type { ImapFlow } from "imapflow";
import { insertRows } from "@/lib/platform/db/insert-rows";
import { openFolder, type ServerFolder } from "./folders";
import { accepted } from "./problems";
import type { Run } from "./run";
import { changeCopies, type Copy, settle } from "./settle";

const BY_UID = { uid: true };

const uidsOf = (copies: Copy[]) => copies.map(({ uid }) => Number(uid));
const seqsOf = (copies: Copy[]) => copies.map(({ seq }) => seq);

const offers = (client: ImapFlow, extension: string) =>
  client.capabilities.has(extension) || client.enabled.has("IMAP4REV2");

/** Notes the doubt first: after a crash, the server's state must not pass for a change made elsewhere. */
async function prepare(
  run: Run,
  folder: ServerFolder,
  copies: Copy[],
  field?: "folder" | "unread",
): Promise<void> {
  await openFolder(run.client, folder, "write");
  run.session.compared.delete(folder.id);
  if (!field) return;
  await run.write(({ db }) =>
    db.mailState.updateMany({ where: { seq: { in: seqsOf(copies) } }, data: { [field]: null } }),
  );
}

/** A plain EXPUNGE would also destroy what another program has marked as deleted. Then ours stay marked, and hidden. */
async function expunge(client: ImapFlow, uids: number[]): Promise<void> {
  const marked = offers(client, "UIDPLUS") ? [] : await accepted(client.search({ deleted: true }, BY_UID));
  if (marked.every((uid) => uids.includes(uid))) await accepted(client.messageDelete(uids, BY_UID));
  else await accepted(client.messageFlagsAdd(uids, ["\\Deleted"], BY_UID));
}

export async function setSeen(
  run: Run,
  folder: ServerFolder,
  copies: Copy[],
  isSeen: boolean,
): Promise<void> {
  await prepare(run, folder, copies, "unread");
  await accepted(
    run.client[isSeen ? "messageFlagsAdd" : "messageFlagsRemove"](uidsOf(copies), ["\\Seen"], BY_UID),
  );
  await run.write(async (writing) =>
    settle(writing, run.owner.id, await changeCopies(writing.db, folder.id, uidsOf(copies), { isSeen })),
  );
}

/** The next comparison records it. */
export async function setAnswered(run: Run, folder: ServerFolder, copies: Copy[]): Promise<void> {
  await prepare(run, folder, copies);
  await accepted(run.client.messageFlagsAdd(uidsOf(copies), ["\\Answered"], BY_UID));
}

export async function deleteCopies(
  run: Run,
  folder: ServerFolder,
  copies: Copy[],
  field?: "folder",
): Promise<void> {
  await prepare(run, folder, copies, field);
  await expunge(run.client, uidsOf(copies));
  await run.write(async (writing) =>
    settle(writing, run.owner.id, await changeCopies(writing.db, folder.id, uidsOf(copies), null)),
  );
}

export function canMove(client: ImapFlow): boolean {
  return offers(client, "MOVE");
}

export async function moveCopies(
  run: Run,
  from: ServerFolder,
  copies: Copy[],
  to: ServerFolder,
): Promise<void> {
  const { client } = run;
  const uids = uidsOf(copies);
  await prepare(run, from, copies, "folder");
  run.session.compared.delete(to.id);
  // Taking a mail out of All Mail deletes it.
  const leaves = from.role !== "all" || to.role === "trash";
  const isOneStep = leaves && canMove(client);
  const { uidMap, uidValidity } = await accepted(
    client[isOneStep ? "messageMove" : "messageCopy"](uids, to.path, BY_UID),
  );
  if (leaves && !isOneStep) await expunge(client, uids);

  // Without UIDPLUS the new copies have no number yet, and are told by their fingerprints.
  const arrived = copies.flatMap(({ uid: old, seq, isSeen, isAnswered, isUploaded }) => {
    const uid = uidValidity === to.uidValidity && uidMap?.get(Number(old));
    return uid ? [{ folderId: to.id, uid: BigInt(uid), seq, isSeen, isAnswered, isUploaded }] : [];
  });
  await run.write(async (writing) => {
    const { db } = writing;
    if (from.role === "other")
      await db.mailState.updateMany({ where: { seq: { in: seqsOf(copies) } }, data: { homeId: from.id } });
    if (leaves) await changeCopies(db, from.id, uids, null);
    await changeCopies(
      db,
      to.id,
      arrived.map(({ uid }) => Number(uid)),
      null,
    );
    await insertRows(db, "MailCopy", arrived);
    await settle(writing, run.owner.id, seqsOf(copies));
  });
}
