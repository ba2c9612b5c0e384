import { existsSync } from "node:fs";
import { installPackage, onPath } from "./system";

const NEEDED_BY = "the tests of mail accounts and mail sync (tests/api/mail-*.test.ts)";

/** Debian puts it in a folder that is only on root's PATH. */
export function findDovecot(): string | undefined {
  return onPath(["dovecot"]) ?? ["/usr/sbin/dovecot"].find(existsSync);
}

/** With CI set nothing is left out, so a missing server fails its tests. */
export function leavesOutDovecot(): boolean {
  return !process.env.CI && !findDovecot();
}

export function provideDovecot(): void {
  if (findDovecot() || installPackage("dovecot-imapd")) return;
  const outcome = leavesOutDovecot() ? "are left out" : "will fail, since CI is set";
  console.log(
    `Dovecot is missing, so ${NEEDED_BY} ${outcome}. To add it: sudo apt-get install dovecot-imapd`,
  );
}
