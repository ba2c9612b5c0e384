// The only file that knows how the database searches the text of messages.
import { inBatches } from "@/lib/platform/batches";
import type { Tx } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { toIndexText, toMatchExpression } from "@/lib/platform/terms";
import { nameAndAddress, type Person } from "../people/person";

interface Indexed {
  seq: number;
  from: Person;
  to: Person[];
  cc: Person[];
  subject: string | null;
  content: string;
  attachments?: { name: string }[];
}

/** One token, which the stemmer leaves alone. */
const ownerToken = (userId: string) => `${userId.replace(/[^a-z\d]/gi, "")}0`;

function wordsOf({ from, to, cc, subject, content, attachments = [] }: Indexed): string {
  const names = [...[from, ...to, ...cc].map(nameAndAddress), ...attachments.map(({ name }) => name)];
  return toIndexText([subject, ...names, content].join("\n"));
}

export async function indexMessages(db: Tx, userId: string, messages: Indexed[]): Promise<void> {
  for (const batch of inBatches(messages, 100)) {
    const rows = batch.map(
      (message) => Prisma.sql`(${message.seq}, ${ownerToken(userId)}, ${wordsOf(message)})`,
    );
    await db.$executeRaw`INSERT INTO MessageIndex (rowid, owner, words) VALUES ${Prisma.join(rows)}`;
  }
}

/** A condition on `m`: it holds every term. The plus keeps SQLite walking an index in date order instead of fetching each match. */
export function holdsTerms(userId: string, terms: string[], isUnfinished: boolean): Prisma.Sql {
  const words = toMatchExpression(terms, "AND");
  // Shorter beginnings match too many words to be quick.
  const isPrefix = isUnfinished && /"[a-z\d]{3,}"$/.test(words);
  const match = `"${ownerToken(userId)}" AND ${words}${isPrefix ? "*" : ""}`;
  return Prisma.sql`+m.seq IN (SELECT rowid FROM MessageIndex WHERE MessageIndex MATCH ${match})`;
}
