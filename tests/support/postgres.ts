// A PostgreSQL server of the test's own, on a socket in a temporary folder.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import pRetry from "p-retry";
import pg from "pg";
import { findPostgres } from "../../scripts/postgres";

export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), "deskhand-pg-"));
  // It refuses to run as root.
  const idOf = (flag: string) => Number(execFileSync("id", [flag, "nobody"]));
  const owner = process.getuid?.() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : undefined;
  if (owner) chownSync(folder, owner.uid, owner.gid);
  const [programs, data, options] = [findPostgres()!, join(folder, "data"), { ...owner, cwd: folder }];
  await promisify(execFile)(
    join(programs, "initdb"),
    ["-D", data, "-U", "test", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"],
    options,
  );
  const server = spawn(join(programs, "postgres"), ["-D", data, "-k", folder, "-h", "", "-F"], {
    ...options,
    stdio: "ignore",
  });
  const url = `postgres://test@localhost/postgres?host=${folder}`;
  const connect = async () => {
    const client = new pg.Client(url);
    await client.connect();
    return client;
  };
  const client = await pRetry(connect, { retries: 400, minTimeout: 20, maxTimeout: 50 });
  return {
    url,
    client,
    async close() {
      await client.end();
      server.kill("SIGQUIT");
      await once(server, "exit");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
