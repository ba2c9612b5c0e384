import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { User } from "@/lib/platform/auth/user";
import type { Tx } from "@/lib/platform/db/client";
import { newId } from "@/lib/platform/ids";
import type { Platform } from "@/lib/platform/services";
import { ABANDONED_AFTER_MS } from "@/lib/tools/ledger/transitions";
import type { Passage } from "./passages";
import { type Document, readDocument } from "./read-document";
import { addPassages } from "./search-index";

// Small enough that no write holds up a streaming reply.
const PIECE_BYTES = 512 * 1024;
const CHARACTERS_PER_WRITE = 20_000;
const PASSAGES_PER_WRITE = 100;

type ContentWrite = (tx: Tx) => Promise<unknown>;

const endOf = ({ start, text }: Passage) => start + text.length;

/** Made one at a time, so that a large file is not indexed in one long stretch. */
function* writesFor(
  contentId: string,
  path: string,
  bytes: Buffer,
  document: Document,
): Generator<ContentWrite> {
  for (let index = 0; index * PIECE_BYTES < bytes.length; index++) {
    const piece = new Uint8Array(bytes.subarray(index * PIECE_BYTES, (index + 1) * PIECE_BYTES));
    yield (tx) => tx.piece.create({ data: { contentId, index, bytes: piece }, select: { index: true } });
  }
  const { passages, searchTitle } = document;
  const waiting: Passage[] = [];
  for (const passage of passages) {
    const isFull =
      waiting.push(passage) === PASSAGES_PER_WRITE ||
      endOf(passage) - waiting[0]!.start >= CHARACTERS_PER_WRITE;
    if (!isFull && passage !== passages.at(-1)) continue;
    const batch = waiting.splice(0);
    yield (tx) => addPassages(tx, { contentId, path, searchTitle }, batch);
  }
}

/**
 * Reads, stores and indexes a file's bytes, in short transactions. Nobody sees them until a File names them.
 * A file past a limit of reading is refused with LIMIT_EXCEEDED, and nothing of it is stored.
 */
export async function stageContent(
  { db, now }: Platform,
  user: User,
  path: string,
  bytes: Buffer,
  signal?: AbortSignal,
): Promise<string> {
  const document = await readDocument(path, bytes, user.locale, signal);
  const { passages, ...facts } = document;
  const id = newId();
  const writes = writesFor(id, path, bytes, document);
  const textLength = passages.length > 0 ? endOf(passages.at(-1)!) : 0;
  const data = { ...facts, id, uploaderId: user.id, size: bytes.length, textLength, createdAt: now() };
  // A small file, with one piece and one batch of passages, takes one commit.
  await db.$transaction(async (tx) => {
    await tx.content.create({ data });
    for (const next of [writes.next(), writes.next()]) if (!next.done) await next.value(tx);
  });
  for (const write of writes) {
    await yieldToOthers(undefined, { signal });
    await db.$transaction(write);
  }
  return id;
}

/** Hands what no file ever named to the sweeper, which keeps it only while a message or a card refers to it. */
export async function releaseStagedContent({ db, now }: Platform): Promise<void> {
  const createdAt = { lt: new Date(now().getTime() - ABANDONED_AFTER_MS) };
  // Without an uploader, it is being erased already.
  const where = { named: false, uploaderId: { not: "" }, createdAt };
  if (await db.content.findFirst({ where })) await db.content.updateMany({ where, data: { named: true } });
}
