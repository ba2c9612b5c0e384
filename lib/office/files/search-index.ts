// The only file that knows how the database searches text.
import type { Tx } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import type { Passage } from "./passages";
import type { DocType } from "./read-document";
import { toIndexText, toMatchExpression } from "@/lib/platform/terms";

export interface Hit {
  path: string;
  title: string;
  docType: DocType;
  location: string;
  start: number;
  text: string;
  score: number;
  openingLocation: string;
  openingText: string;
}

export async function addPassages(
  tx: Tx,
  contentId: string,
  title: string,
  passages: Passage[],
): Promise<void> {
  const stored = await tx.passage.createManyAndReturn({
    data: passages.map((passage) => ({ ...passage, contentId })),
    select: { id: true, text: true },
  });
  const indexTitle = toIndexText(title);
  const rows = stored.map(({ id, text }) => Prisma.sql`(${id}, ${indexTitle}, ${toIndexText(text)})`);
  await tx.$executeRaw`INSERT INTO PassageIndex (rowid, title, body) VALUES ${Prisma.join(rows)}`;
}

/** The best passage of each of the best documents, by BM25. */
export function findPassages(
  db: Tx,
  scopes: string[],
  terms: string[],
  docType: DocType | "all",
  limit: number,
): Promise<Hit[]> {
  // CROSS JOIN keeps the index as the outer loop. With min(), SQLite takes the other columns from the winning row.
  return db.$queryRaw<Hit[]>`
    SELECT best.path, best.title, best.docType, p.location, p.start, p.text, -best.rank AS score,
      opening.location AS openingLocation, opening.text AS openingText
    FROM (
      SELECT f.path, c.title, c.docType, i.rowid AS passageId, min(i.rank) AS rank
      FROM PassageIndex i
      CROSS JOIN Passage p ON p.id = i.rowid
      CROSS JOIN File f ON f.contentId = p.contentId
      CROSS JOIN Content c ON c.id = p.contentId
      WHERE PassageIndex MATCH ${toMatchExpression(terms)}
        AND f.scope IN (${Prisma.join(scopes)})
        AND (${docType} = 'all' OR c.docType = ${docType})
      GROUP BY f.scope, f.path
      ORDER BY 5
      LIMIT ${limit}
    ) best
    JOIN Passage p ON p.id = best.passageId
    JOIN Passage opening ON opening.contentId = p.contentId AND opening.start = 0
    ORDER BY best.rank`;
}
