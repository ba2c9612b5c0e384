import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { AppError } from "../errors";
import { PACKAGE_ROOT } from "../package-root";

const FOLDER = join(PACKAGE_ROOT, "prisma/migrations");
export const LOG_TABLE = "_deskhand_migrations";

function column(db: Database.Database, sql: string): string[] {
  return (db.prepare(sql).raw().all() as [string][]).map(([value]) => value);
}

/** The migrations still to apply. Throws if the database is not ours to change. */
function pendingMigrations(db: Database.Database, path: string): string[] {
  const known = readdirSync(FOLDER).filter((name) => name.endsWith(".sql"));
  const tables = column(
    db,
    "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
  );
  if (tables.length > 0 && !tables.includes(LOG_TABLE)) {
    const examples = tables.slice(0, 3).join(", ");
    throw new AppError("CONFLICT", {
      en: `${path} holds another program's tables (${examples}) and was left untouched. Point DATABASE_URL or DESKHAND_DATA_DIR somewhere else.`,
      zh: `${path} 中有其他程序的数据表（${examples}），未做任何改动。请将 DATABASE_URL 或 DESKHAND_DATA_DIR 指向别处。`,
    });
  }
  const applied = tables.length > 0 ? column(db, `SELECT name FROM ${LOG_TABLE}`) : [];
  if (applied.some((name) => !known.includes(name))) {
    throw new AppError("CONFLICT", {
      en: `${path} was written by a newer Deskhand, or by a pre-release one, and was left untouched. Open it with that version, or use another data folder.`,
      zh: `${path} 由更新版本或预发布版本的 Deskhand 写入，未做任何改动。请用对应版本打开，或改用其他数据目录。`,
    });
  }
  return known.filter((name) => !applied.includes(name)).sort();
}

function open(path: string): Database.Database {
  try {
    return new Database(path);
  } catch (cause) {
    const text = {
      en: `Cannot open ${path}. Check that its folder exists and can be written, or change DATABASE_URL or DESKHAND_DATA_DIR.`,
      zh: `无法打开 ${path}。请确认所在目录存在且可写，或修改 DATABASE_URL 或 DESKHAND_DATA_DIR。`,
    };
    throw new AppError("VALIDATION_ERROR", text, { cause });
  }
}

export function migrate(path: string): void {
  const db = open(path);
  try {
    db.exec("PRAGMA busy_timeout=10000");
    if (pendingMigrations(db, path).length === 0) return;
    // Prisma changes a table by rebuilding it, which with foreign keys on would delete its child rows.
    db.exec("PRAGMA journal_mode=WAL; PRAGMA foreign_keys=OFF");
    db.transaction(() => {
      // Asked again under the write lock, since another process may have been first.
      const pending = pendingMigrations(db, path);
      db.exec(`CREATE TABLE IF NOT EXISTS ${LOG_TABLE} (name TEXT PRIMARY KEY)`);
      for (const name of pending) {
        db.exec(readFileSync(join(FOLDER, name), "utf8"));
        db.prepare(`INSERT INTO ${LOG_TABLE} VALUES (?)`).run(name);
      }
    }).immediate();
  } catch (cause) {
    if ((cause as { code?: string }).code !== "SQLITE_NOTADB") throw cause;
    throw new AppError("CONFLICT", {
      en: `${path} is not a SQLite database and was left untouched.`,
      zh: `${path} 不是 SQLite 数据库，未做任何改动。`,
    });
  } finally {
    db.close();
  }
}
