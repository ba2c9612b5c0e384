// One user's mail on a Dovecot, as their phone sees and changes it.
import { readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ImapFlow } from "imapflow";
import PostalMime from "postal-mime";

export const IMAP_PASSWORD = "app-password-7f3k";

export interface Held {
  uid: number;
  /** Sorted, and without \Recent. */
  flags: string[];
  subject: string;
  raw: Buffer;
}

export interface Arrival {
  folder?: string;
  flags?: string[];
  /** When the server received it. */
  date?: Date;
}

export interface Mailbox {
  /** Its Maildir, which exists after the first call of any function here. */
  directory: string;
  /** Into INBOX, unless told otherwise. Returns nothing until all are there, in order. */
  deliver(raw: Buffer | string | (Buffer | string)[], arrival?: Arrival): Promise<void>;
  list(folder?: string): Promise<Held[]>;
  subjects(folder?: string): Promise<string[]>;
  folders(): Promise<string[]>;
  createFolder(folder: string): Promise<void>;
  renameFolder(folder: string, to: string): Promise<void>;
  deleteFolder(folder: string): Promise<void>;
  // These three act on every mail in the folder that has this subject.
  setFlags(folder: string, subject: string, flags: string[]): Promise<void>;
  move(folder: string, subject: string, to: string): Promise<void>;
  expunge(folder: string, subject: string): Promise<void>;
  /** Gives INBOX a new UIDVALIDITY, and its mails new UIDs in the opposite order. */
  changeUidValidity(): Promise<void>;
}

async function listOpen(client: ImapFlow): Promise<Held[]> {
  const isEmpty = client.mailbox && client.mailbox.exists === 0;
  const mails = isEmpty ? [] : await client.fetchAll("1:*", { flags: true, source: true });
  return Promise.all(
    mails.map(async ({ uid, flags, source }) => ({
      ...{ uid, raw: source!, flags: [...flags!].filter((flag) => flag !== "\\Recent").sort() },
      subject: (await PostalMime.parse(source!)).subject ?? "",
    })),
  );
}

export function mailboxOf(port: number, auth: { user: string; pass: string }, directory: string): Mailbox {
  async function session<T>(work: (client: ImapFlow) => Promise<T>): Promise<T> {
    const client = new ImapFlow({ host: "127.0.0.1", port, auth, logger: false, disableCompression: true });
    await client.connect();
    return work(client).finally(() => client.logout());
  }
  const run = async (work: (client: ImapFlow) => Promise<unknown>) => void (await session(work));
  const list = (folder = "INBOX") =>
    session(async (client) => {
      await client.mailboxOpen(folder, { readOnly: true });
      return listOpen(client);
    });
  const change = (
    folder: string,
    subject: string,
    work: (client: ImapFlow, uids: number[]) => Promise<unknown>,
  ) =>
    run(async (client) => {
      await client.mailboxOpen(folder);
      const uids = (await listOpen(client)).filter((mail) => mail.subject === subject).map(({ uid }) => uid);
      if (uids.length === 0) throw new Error(`${folder} holds no mail called ${subject}`);
      await work(client, uids);
    });

  return {
    ...{ directory, list },
    deliver: (raw, { folder = "INBOX", flags = [], date } = {}) =>
      run(async (client) => {
        for (const one of [raw].flat()) await client.append(folder, one, flags, date);
      }),
    subjects: async (folder) => (await list(folder)).map(({ subject }) => subject),
    folders: () => session(async (client) => (await client.list()).map(({ path }) => path).sort()),
    createFolder: (folder) => run((client) => client.mailboxCreate(folder)),
    renameFolder: (folder, to) => run((client) => client.mailboxRename(folder, to)),
    deleteFolder: (folder) => run((client) => client.mailboxDelete(folder)),
    setFlags: (folder, subject, flags) =>
      change(folder, subject, (client, uids) => client.messageFlagsSet(uids, flags, { uid: true })),
    move: (folder, subject, to) =>
      change(folder, subject, (client, uids) => client.messageMove(uids, to, { uid: true })),
    expunge: (folder, subject) =>
      change(folder, subject, (client, uids) => client.messageDelete(uids, { uid: true })),
    async changeUidValidity() {
      // Opening it for writing moves every file into cur/.
      await run((client) => client.mailboxOpen("INBOX"));
      const cur = join(directory, "cur");
      for (const [index, name] of readdirSync(cur).sort().reverse().entries())
        renameSync(join(cur, name), join(cur, name.replace(/^\d+/, String(1_000_000_000 + index))));
      for (const name of readdirSync(directory))
        if (/^dovecot(-uidlist|\.index|\.list\.index)/.test(name)) rmSync(join(directory, name));
    },
  };
}
