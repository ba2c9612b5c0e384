// SQLite cannot be interrupted from JavaScript, so its statements run in the worker, which can be ended.
import { pathToFileURL } from "node:url";
import Database from "libsql";

const BUSY_MS = 3000;

/** Each statement's rows. The file is opened read-only, and is not made if it is missing. */
export function querySqlite(
  _: Buffer,
  { path, statements }: { path: string; statements: { text: string; values: string[] }[] },
): (string | null)[][][] {
  const db = new Database(`${pathToFileURL(path).href}?mode=ro`);
  try {
    db.exec(`PRAGMA query_only=ON; PRAGMA trusted_schema=OFF; PRAGMA busy_timeout=${BUSY_MS}`);
    return statements.map(({ text, values }) => db.prepare(text).raw().all(values) as (string | null)[][]);
  } finally {
    db.close();
  }
}
