import { posix } from "node:path";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { User } from "@/lib/platform/auth/user";
import type { Tx } from "@/lib/platform/db/client";
import { newId } from "@/lib/platform/ids";
import type { Platform } from "@/lib/platform/services";
import { splitIntoPassages } from "./passages";
import { readDocument } from "./read-document";
import { addPassages } from "./search-index";

// Small enough that no write holds up a streaming reply.
const PIECE_BYTES = 512 * 1024;
const PASSAGES_PER_WRITE = 100;

/** Longer than a card may wait, in case the upload is waiting on one. */
const ABANDONED_AFTER_MS = 8 * 24 * 3600 * 1000;

/** Stores and indexes a file's bytes, in short transactions. Nobody sees them until a File names them. */
export async function stageContent(
  { db, now }: Platform,
  user: User,
  path: string,
  bytes: Buffer,
): Promise<string> {
  const { text, ...facts } = readDocument(path, bytes, user.locale);
  const id = newId();
  const searchTitle = [...new Set([facts.title, posix.parse(path).name])].join(" ");

  const writes: ((tx: Tx) => Promise<unknown>)[] = [];
  for (let index = 0; index * PIECE_BYTES < bytes.length; index++) {
    const piece = bytes.subarray(index * PIECE_BYTES, (index + 1) * PIECE_BYTES);
    writes.push((tx) =>
      tx.piece.create({
        data: { contentId: id, index, bytes: new Uint8Array(piece) },
        select: { index: true },
      }),
    );
  }
  const passages = [...splitIntoPassages(text)];
  for (let start = 0; start < passages.length; start += PASSAGES_PER_WRITE) {
    writes.push((tx) => addPassages(tx, id, searchTitle, passages.slice(start, start + PASSAGES_PER_WRITE)));
  }

  const data = {
    ...facts,
    id,
    uploaderId: user.id,
    size: bytes.length,
    textLength: text.length,
    createdAt: now(),
  };
  // A small file, with one piece and one batch of passages, takes one commit.
  await db.$transaction(async (tx) => {
    await tx.content.create({ data });
    for (const write of writes.splice(0, 2)) await write(tx);
  });
  for (const write of writes) {
    await yieldToOthers();
    await db.$transaction(write);
  }
  return id;
}

export async function removeAbandonedContent({ db, now }: Platform): Promise<void> {
  const where = { named: false, createdAt: { lt: new Date(now().getTime() - ABANDONED_AFTER_MS) } };
  const abandoned = await db.content.findFirst({ where });
  if (abandoned) await db.content.delete({ where: { id: abandoned.id } });
}
