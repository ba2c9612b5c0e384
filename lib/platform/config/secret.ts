import { randomBytes, randomUUID } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** The key that signs logins and encrypts stored credentials, made on first use. */
export function readOrCreateSecret(dataDir: string): string {
  const path = join(dataDir, "secret.key");
  if (!existsSync(path)) {
    // Linking a finished draft means that two first starts agree on one key, and neither reads half of it.
    const draft = `${path}.${randomUUID()}`;
    writeFileSync(draft, randomBytes(32).toString("base64url"), { mode: 0o600, flush: true });
    try {
      linkSync(draft, path);
    } catch (error) {
      if (!existsSync(path)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(path, "utf8").trim();
}
