// Fetches headers and text, and leaves attachments on the server. ImapFlow only ever peeks.
import { createHash } from "node:crypto";
import type { FetchMessageObject } from "imapflow";
import type { Batch } from "./backlog";
import { openFolder } from "./folders";
import { type Body, bodyOf, hasGarbledName, type Sections, unreadableBody } from "./parse/body";
import { readHeaders } from "./parse/charsets";
import { type Head, headOf } from "./parse/head";
import { bytesToFetch, type Layout, layoutOf, MOST_PART_BYTES, textParts } from "./parse/layout";
import { giveWay, type Run } from "./run";
import { Groups } from "./settle";

export interface Fetched {
  uid: number;
  flags: Set<string>;
  fingerprint: string;
  head: Head;
  /** Left out for a mail that is stored already. */
  body?: Body;
}

type Outline = Required<Pick<FetchMessageObject, "uid" | "flags" | "headers">> & {
  size?: number;
  head: Head;
  layout: Layout;
  /** Set if the headers alone tell it from every other mail. */
  fingerprint?: string;
};

const MOST_HEADER_BYTES = 128 * 1024;
const MAILS_AT_ONCE = 25;
const BYTES_AT_ONCE = 512 * 1024;
const SLICE_MS = 5;

/** Not the Message-ID, which its sender chooses: two mails are one only if all their headers and their size agree. */
function fingerprintOf(
  { account }: Run,
  { headers, size }: Pick<Outline, "headers" | "size">,
  texts: Buffer[] = [],
): string {
  const hash = createHash("sha256").update(`${account.id} ${size} `).update(headers);
  for (const text of texts) hash.update(text);
  return hash.digest("base64url").slice(0, 27);
}

/** Parsing awaits nothing but itself, so it has to be made to stop now and then. */
async function inSlices<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  let since = performance.now();
  for (const item of items) {
    results.push(await work(item));
    if (performance.now() - since < SLICE_MS) continue;
    await giveWay();
    since = performance.now();
  }
  return results;
}

async function fetchOutlines(run: Run, uids: number[]): Promise<Outline[]> {
  const query = { flags: true, internalDate: true, size: true, bodyStructure: true, headers: true };
  const asked = new Set(uids);
  // The server may put in news of other mails' flags.
  const mails = (await run.client.fetchAll(uids, query, { uid: true })).filter(
    ({ uid, bodyStructure, flags }) => bodyStructure && asked.delete(uid) && !flags?.has("\\Deleted"),
  );
  return inSlices(
    mails,
    async ({ uid, size, internalDate, bodyStructure, flags = new Set<string>(), ...mail }) => {
      const headers = mail.headers || Buffer.alloc(0);
      const layout = layoutOf(bodyStructure!);
      const email = await readHeaders(
        headers.subarray(0, MOST_HEADER_BYTES),
        layout.charset,
        run.owner.locale,
      );
      const head = headOf(email, layout, internalDate, run.now());
      // A mail server's Received line is different for each mail, and beyond a forger's reach.
      const fingerprint =
        head.hasTravelled && head.headerId ? fingerprintOf(run, { headers, size }) : undefined;
      return { uid, flags, headers, size, head, layout, fingerprint };
    },
  );
}

function sectionsToFetch({ layout }: Outline): string[] {
  const texts = textParts(layout).filter(({ size }) => size !== 0);
  const garbled = layout.files.filter(hasGarbledName);
  return [...texts.map(({ part }) => part), ...garbled.map(({ part }) => `${part}.mime`)];
}

/** One command for all the mails that have the same shape. A mail that has gone meanwhile is left out. */
async function fetchSections({ client }: Run, outlines: Outline[]): Promise<Map<number, Sections>> {
  const shapes = new Groups<string[], number>();
  for (const outline of outlines) shapes.add(sectionsToFetch(outline), outline.uid);
  const fetched = new Map<number, Sections>();
  for (const [keys, uids] of shapes) {
    if (keys.length === 0) for (const uid of uids) fetched.set(uid, new Map());
    const bodyParts = keys.map((key) => ({ key, maxLength: MOST_PART_BYTES }));
    const mails = keys.length > 0 ? await client.fetchAll(uids, { bodyParts }, { uid: true }) : [];
    for (const { uid, bodyParts } of mails) {
      const sections = [...(bodyParts ?? [])].filter(([, bytes]) => bytes);
      if (sections.length > 0) fetched.set(uid, new Map(sections));
    }
  }
  return fetched;
}

function* inPortions(outlines: Outline[], needsText: (outline: Outline) => boolean): Generator<Outline[]> {
  const portion: Outline[] = [];
  let bytes = 0;
  for (const outline of outlines) {
    if (needsText(outline)) for (const part of textParts(outline.layout)) bytes += bytesToFetch(part);
    if (portion.push(outline) < MAILS_AT_ONCE && bytes < BYTES_AT_ONCE) continue;
    yield portion.splice(0);
    bytes = 0;
  }
  if (portion.length > 0) yield portion;
}

/** In portions that are small enough for one transaction, oldest first. */
export async function* fetchMail(run: Run, { folder, uids }: Batch): AsyncGenerator<Fetched[]> {
  const { locale } = run.owner;
  await openFolder(run.client, folder, "read");
  const outlines = await fetchOutlines(run, uids);
  const stored = await run.db.mailState.findMany({
    where: { fingerprint: { in: outlines.flatMap(({ fingerprint }) => fingerprint ?? []) } },
    select: { fingerprint: true },
  });
  const known = new Set(stored.map(({ fingerprint }) => fingerprint));
  const needsText = ({ fingerprint }: Outline) => !fingerprint || !known.has(fingerprint);

  for (const portion of inPortions(outlines, needsText)) {
    const sectionsByUid = await fetchSections(run, portion.filter(needsText));
    const whole = portion.filter((outline) => !needsText(outline) || sectionsByUid.has(outline.uid));
    yield inSlices(whole, async (outline) => {
      const { uid, flags, head, layout } = outline;
      const sections = sectionsByUid.get(uid);
      const texts = sectionsToFetch(outline).flatMap((key) => sections?.get(key) ?? []);
      const body = sections && (await bodyOf(layout, sections, locale).catch(() => unreadableBody(locale)));
      return {
        uid,
        flags,
        head,
        body,
        fingerprint: outline.fingerprint ?? fingerprintOf(run, outline, texts),
      };
    });
    if (whole.length < portion.length) throw new Error("The server left out a text");
  }
}
