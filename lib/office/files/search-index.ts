// The only file that knows how the database searches text.
// FTS5's own ranking scores every passage that holds any term, which is too slow for a question with common words.
// So a term is stored with its weight in the passage, as budget_7, and a search can read the weightiest lists first.
import { posix } from "node:path";
import type { Tx } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import type { Passage } from "./passages";
import type { DocType } from "./read-document";
import { termsOf, weightsOf } from "./search-terms";

/** The passages in which a term has about the same weight. */
export interface Postings {
  term: string;
  token: string;
  weight: number;
  size: number;
}

export interface Visible {
  scopes: string[];
  docType: DocType | "all";
}

export interface IndexedFile {
  path: string;
  title: string | null;
  searchTitle: string;
  docType: DocType;
  /** In the order of the text. */
  passageIds: number[];
}

const LEVELS = 10;
const NAME_WEIGHT = 0.6;

const toToken = (term: string, weight: number) => `${term}_${Math.floor(weight * LEVELS)}`;

/** A file's name has a row of its own, under the negative of its first passage's id, so a rename rewrites only that. */
function nameRow(firstPassageId: number, path: string, title: Set<string>): Prisma.Sql {
  const terms = [...termsOf(posix.parse(path).name)].filter((term) => !title.has(term));
  return Prisma.sql`(${-firstPassageId}, ${terms.map((term) => toToken(term, NAME_WEIGHT)).join(" ")})`;
}

export async function addPassages(
  tx: Tx,
  { contentId, path, searchTitle }: { contentId: string; path: string; searchTitle: string },
  passages: Passage[],
): Promise<void> {
  const stored = await tx.passage.createManyAndReturn({
    data: passages.map((passage) => ({ ...passage, contentId })),
    select: { id: true, start: true },
  });
  const ids = new Map(stored.map(({ id, start }) => [start, id]));
  const title = termsOf(searchTitle);
  const rows = passages.map(({ start, text }) => {
    const tokens = weightsOf(text, title).map(([term, weight]) => toToken(term, weight));
    return Prisma.sql`(${ids.get(start)}, ${tokens.join(" ")})`;
  });
  if (ids.has(0)) rows.unshift(nameRow(ids.get(0)!, path, title));
  await tx.$executeRaw`INSERT INTO PassageIndex (rowid, tokens) VALUES ${Prisma.join(rows)}`;
}

/** Call it when a file gets another name, so that a search finds it by that one. */
export async function indexName(tx: Tx, contentId: string, path: string): Promise<void> {
  const first = await tx.passage.findUnique({
    where: { contentId_start: { contentId, start: 0 } },
    select: { id: true, content: { select: { searchTitle: true } } },
  });
  if (!first) return;
  const row = nameRow(first.id, path, termsOf(first.content.searchTitle));
  await tx.$executeRaw`DELETE FROM PassageIndex WHERE rowid = ${BigInt(-first.id)}`;
  await tx.$executeRaw`INSERT INTO PassageIndex (rowid, tokens) VALUES ${row}`;
}

export async function listPostings(db: Tx, terms: string[]): Promise<Postings[]> {
  const [{ found }] = await db.$queryRaw<[{ found: string }]>`
    SELECT json_group_array(json_array(v.term, v.doc)) AS found
    FROM json_each(${JSON.stringify(terms)}) t
    CROSS JOIN PassageTerms v ON v.term >= t.value || '_0' AND v.term <= t.value || '_9'`;
  return (JSON.parse(found) as [string, number][]).map(([token, size]) => ({
    ...{ token, size, term: token.slice(0, -2) },
    weight: (Number(token.at(-1)) + 0.5) / LEVELS,
  }));
}

/** The rows of each list. A negative one is a name. */
export async function readPostings(db: Tx, lists: Postings[]): Promise<number[][]> {
  const rows = await db.$queryRaw<{ ids: string | null }[]>`
    SELECT (SELECT group_concat(rowid) FROM PassageIndex WHERE PassageIndex MATCH t.value) AS ids
    FROM json_each(${JSON.stringify(lists.map(({ token }) => `"${token}"`))}) t`;
  return rows.map(({ ids }) => JSON.parse(`[${ids ?? ""}]`) as number[]);
}

async function filesWhere(db: Tx, condition: Prisma.Sql, docType: string, most = -1): Promise<IndexedFile[]> {
  const [{ found }] = await db.$queryRaw<[{ found: string }]>`
    SELECT json_group_array(json_object(
      'path', path, 'title', title, 'searchTitle', searchTitle, 'docType', docType,
      'passageIds', json((SELECT json_group_array(id) FROM (SELECT id FROM Passage WHERE contentId = chosen.id ORDER BY start)))
    )) AS found
    FROM (
      SELECT f.path, c.id, c.title, c.searchTitle, coalesce(f.docType, c.docType) AS docType
      FROM File f CROSS JOIN Content c ON c.id = f.contentId
      WHERE ${condition} AND ${docType} IN ('all', coalesce(f.docType, c.docType))
      LIMIT ${BigInt(most)}
    ) chosen`;
  return JSON.parse(found) as IndexedFile[];
}

export function filesHolding(
  db: Tx,
  { scopes, docType }: Visible,
  passageIds: number[],
): Promise<IndexedFile[]> {
  // The plus keeps SQLite from walking all of a user's files to find these few.
  const condition = Prisma.sql`+f.scope IN (${Prisma.join(scopes)}) AND f.contentId IN
    (SELECT contentId FROM Passage WHERE id IN (SELECT value FROM json_each(${JSON.stringify(passageIds)})))`;
  return filesWhere(db, condition, docType);
}

/** Every visible file, or null if there are more than `most`. */
export async function filesIfFew(
  db: Tx,
  { scopes, docType }: Visible,
  most: number,
): Promise<IndexedFile[] | null> {
  const files = await filesWhere(db, Prisma.sql`f.scope IN (${Prisma.join(scopes)})`, docType, most + 1);
  return files.length > most ? null : files;
}
