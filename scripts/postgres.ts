import { existsSync, readdirSync } from "node:fs";
import { dirname } from "node:path";
import { installPackage, onPath } from "./system";

/** Debian keeps the server's programs off the PATH. */
const DEBIAN = "/usr/lib/postgresql";

/** The folder that holds initdb and postgres. */
export function findPostgres(): string | undefined {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN) : [];
  const initdb =
    versions.map((version) => `${DEBIAN}/${version}/bin/initdb`).findLast(existsSync) ?? onPath(["initdb"]);
  return initdb && dirname(initdb);
}

/** With CI set nothing is left out, so a missing server fails its tests. */
export function leavesOutPostgres(): boolean {
  return !process.env.CI && !findPostgres();
}

export function providePostgres(): void {
  if (findPostgres() || installPackage("postgresql")) return;
  const outcome = leavesOutPostgres() ? "are left out" : "will fail, since CI is set";
  console.log(
    `PostgreSQL is missing, so its tests in tests/api/databases.test.ts ${outcome}. To add it: sudo apt-get install postgresql`,
  );
}
