import { pipeline, type Readable } from "node:stream";
import { crc32, createInflateRaw } from "node:zlib";
import { type Entry, fromBufferPromise, type ZipFile } from "yauzl";
import { isAppError } from "@/lib/platform/errors";
import { MB, MOST_UNPACKED_MB, unpacksTooLarge } from "./limits";
import { Unreadable } from "./problems";

/** Parts are named without regard to case, as in Office. */
export interface Zip {
  has(name: string): boolean;
  read(name: string): Promise<AsyncIterable<Buffer>>;
}

const MOST_BYTES = MOST_UNPACKED_MB * MB;

const keyOf = (name: string) => name.toLowerCase();

async function listEntries(bytes: Buffer): Promise<{ file: ZipFile; entries: Entry[] }> {
  try {
    const file = await fromBufferPromise(bytes, { validateEntrySizes: false });
    const entries: Entry[] = [];
    for await (const entry of file.eachEntry()) entries.push(entry);
    return { file, entries };
  } catch {
    throw new Unreadable("damaged");
  }
}

/** In larger chunks than yauzl's own, each of which costs a trip to another thread. */
async function unpack(file: ZipFile, entry: Entry): Promise<Readable> {
  const packed = await file.openReadStreamPromise(entry, { decodeFileData: false });
  // A failure reaches the reader through the stream.
  return entry.compressionMethod === 0
    ? packed
    : pipeline(packed, createInflateRaw({ chunkSize: MB / 2 }), () => {});
}

/** Unpacks everything once without keeping it, since the sizes that a file declares may be false. */
async function findIntact(file: ZipFile, entries: Entry[]): Promise<Set<Entry>> {
  const intact = new Set<Entry>();
  let unpacked = 0;
  for (const entry of entries) {
    try {
      let sum = 0;
      for await (const chunk of await unpack(file, entry)) {
        unpacked += chunk.length;
        if (unpacked > MOST_BYTES) throw unpacksTooLarge();
        sum = crc32(chunk, sum);
      }
      if (sum === entry.crc32) intact.add(entry);
    } catch (error) {
      // A broken picture need not cost the text, so a part counts as damage only when it is read.
      if (isAppError(error)) throw error;
    }
  }
  return intact;
}

/** Opens a DOCX, XLSX, PPTX or the like, and refuses one that unpacks past the limit. */
export async function openZip(bytes: Buffer): Promise<Zip> {
  const { file, entries } = await listEntries(bytes);
  if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > MOST_BYTES) throw unpacksTooLarge();
  if (entries.some((entry) => entry.isEncrypted())) throw new Unreadable("password");
  const intact = await findIntact(file, entries);
  const byName = new Map(entries.map((entry) => [keyOf(entry.fileName), entry]));
  return {
    has: (name) => byName.has(keyOf(name)),
    async read(name) {
      const entry = byName.get(keyOf(name));
      if (!entry || !intact.has(entry)) throw new Unreadable("damaged");
      return unpack(file, entry);
    },
  };
}
