// Finds likely files from the index's rounded weights, and then scores the best passage of each from its text.
import { posix } from "node:path";
import { inBatches } from "@/lib/platform/batches";
import type { Tx } from "@/lib/platform/db/client";
import type { Passage } from "@/lib/platform/db/generated/client";
import {
  filesHolding,
  filesIfFew,
  type IndexedFile,
  listPostings,
  type Postings,
  readPostings,
  type Visible,
} from "./search-index";
import { type Query, rarityOf, scorePassage, termsOf, toQuery } from "./search-terms";

export interface Hit {
  file: IndexedFile;
  passage: Passage;
  score: number;
}

/** How many entries of the index a search reads, unless they give too few files. Opening a list costs as much as 200. */
const ENTRIES_AT_FIRST = 50_000;
const ENTRIES_TO_OPEN = 200;
/** Scored from their text beyond those asked for, since rounding may have put them too low. */
const SPARE_FILES = 12;
const FEW_FILES = 200;
const BUCKETS_PER_ROOT = 200;

/** The index's scores, by the id of a passage. A name's is under that of its file's first passage. */
class Tally {
  readonly #passages: Float32Array;
  readonly #names: Float32Array;

  constructor(lastId: number) {
    this.#passages = new Float32Array(lastId + 1);
    this.#names = new Float32Array(lastId + 1);
  }

  add(rows: number[], score: number): void {
    for (const row of rows) (row > 0 ? this.#passages : this.#names)[Math.abs(row)]! += score;
  }

  /** The ids that have a score, from the highest. Sorted into buckets, which is near enough and much quicker. */
  ranked(): number[] {
    const [passages, names] = [this.#passages, this.#names];
    const buckets: number[][] = [];
    for (let id = passages.length - 1; id > 0; id--) {
      const score = passages[id]! + names[id]!;
      if (score > 0) (buckets[Math.floor(Math.sqrt(score) * BUCKETS_PER_ROOT)] ??= []).push(id);
    }
    return ([] as number[]).concat(...buckets.filter(Boolean).reverse());
  }

  best({ passageIds }: IndexedFile): { id: number; score: number } {
    const scoreOf = (id: number) => this.#passages[id] ?? 0;
    const id = passageIds.reduce(
      (best, next) => (scoreOf(next) > scoreOf(best) ? next : best),
      passageIds[0] ?? 0,
    );
    return { id, score: scoreOf(id) + (this.#names[passageIds[0] ?? 0] ?? 0) };
  }
}

/** Finds the files that a search may return. */
class Sieve {
  /** All of them, once it is known that they are few. Null if they are many. */
  few: IndexedFile[] | null | undefined;

  constructor(
    private readonly db: Tx,
    private readonly visible: Visible,
  ) {}

  /** Goes down the ranking, in ever larger steps, until enough of its files are visible. */
  async sift(tally: Tally, wanted: number): Promise<IndexedFile[]> {
    if (this.few) return this.few;
    const files = new Map<string, IndexedFile>();
    const seen = new Set<number>();
    const ranked = tally.ranked();
    for (let at = 0, step = 2 * wanted; at < ranked.length && files.size < wanted; at += step, step *= 3) {
      // Where most of the index is other people's, it is quicker to start from the user's own files.
      if (at > 0 && this.few === undefined) this.few = await filesIfFew(this.db, this.visible, FEW_FILES);
      if (this.few) return this.few;
      const ids = ranked.slice(at, at + step).filter((id) => !seen.has(id));
      for (const file of await filesHolding(this.db, this.visible, ids)) {
        files.set(file.path, file);
        for (const id of file.passageIds) seen.add(id);
      }
    }
    return [...files.values()];
  }
}

/** Takes lists off the front, at least one, for as long as they fit. */
function takeLists(lists: Postings[], entries: number): Postings[] {
  const end = lists.findIndex(({ size }) => (entries -= size + ENTRIES_TO_OPEN) < 0);
  return lists.splice(0, end < 0 ? lists.length : Math.max(1, end));
}

async function passagesById(db: Tx, ids: number[]): Promise<Map<number, Passage>> {
  const passages = new Map<number, Passage>();
  for (const batch of inBatches(ids))
    for (const passage of await db.passage.findMany({ where: { id: { in: batch } } }))
      passages.set(passage.id, passage);
  return passages;
}

async function scoreFromText(
  db: Tx,
  query: Query,
  rarity: Map<string, number>,
  likely: { file: IndexedFile; id: number }[],
): Promise<(Hit & { inText: boolean })[]> {
  const passages = await passagesById(
    db,
    likely.map(({ id }) => id),
  );
  return likely.flatMap(({ file, id }) => {
    const passage = passages.get(id);
    const title = termsOf(`${file.searchTitle} ${posix.parse(file.path).name}`);
    return passage ? [{ file, passage, ...scorePassage(query, rarity, passage.text, title) }] : [];
  });
}

/** The best passage of each of the best files. */
export async function findPassages(db: Tx, visible: Visible, typed: string, limit: number): Promise<Hit[]> {
  const query = toQuery(typed);
  const lists = await listPostings(db, query.terms);
  const last = await db.passage.findFirst({ orderBy: { id: "desc" }, select: { id: true } });
  if (!last) return [];
  const sizeOf = (wanted: string) =>
    lists.reduce((sum, { term, size }) => sum + (term === wanted ? size : 0), 0);
  const rarity = new Map(query.terms.map((term) => [term, rarityOf(sizeOf(term), last.id)]));
  const worthOf = ({ term, weight }: Postings) => rarity.get(term)! * weight;
  lists.sort((a, b) => worthOf(b) - worthOf(a));

  const tally = new Tally(last.id);
  const sieve = new Sieve(db, visible);
  const enough = () => Math.min(limit, sieve.few?.length ?? limit);
  let likely: { file: IndexedFile; id: number; score: number }[] = [];
  for (let entries = ENTRIES_AT_FIRST; lists.length > 0 && likely.length < enough(); entries *= 3) {
    const taken = takeLists(lists, entries);
    for (const [index, rows] of (await readPostings(db, taken)).entries())
      tally.add(rows, worthOf(taken[index]!));
    likely = (await sieve.sift(tally, limit + SPARE_FILES))
      .map((file) => ({ file, ...tally.best(file) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, limit + SPARE_FILES);
  }

  const hits = (await scoreFromText(db, query, rarity, likely))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, limit);
  // If only its title matched, a document's opening says most about it.
  const openings = await passagesById(
    db,
    hits.flatMap(({ file, inText }) => (inText ? [] : file.passageIds[0]!)),
  );
  return hits.map(({ file, passage, score }) => ({
    file,
    score,
    passage: openings.get(file.passageIds[0]!) ?? passage,
  }));
}
