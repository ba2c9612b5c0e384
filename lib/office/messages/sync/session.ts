import type { ImapFlow } from "imapflow";
import type { Platform } from "@/lib/platform/services";
import { endpointOf } from "../accounts/login";
import { nameOf, openImap } from "./imap";

const ANSWER_WITHIN_MS = 10_000;

/** What outlasts one sync of an account. Providers limit logins, so that includes the connection. */
export class Session {
  /** By folder: its status when it was last compared with what is stored, and when that was. */
  readonly compared = new Map<number, { status: string; at: number }>();
  /** By "folder:uid": how often fetching that mail has failed. */
  readonly strikes = new Map<string, number>();
  server = "";
  private client: ImapFlow | undefined;
  private readonly ending = new AbortController();

  constructor(
    private readonly platform: Platform,
    private readonly accountId: string,
    private readonly onNewMail: () => void,
  ) {}

  get signal(): AbortSignal {
    return this.ending.signal;
  }

  async connect(): Promise<ImapFlow> {
    if (this.client && (await this.answers(this.client))) return this.client;
    this.hangUp();
    const endpoint = await endpointOf(this.platform, this.accountId, "imap");
    this.server = nameOf(endpoint);
    return (this.client = await openImap(endpoint, this.signal));
  }

  /** Until the next sync, lets the server say that mail has come. */
  async listen(): Promise<void> {
    const { client } = this;
    if (!client?.capabilities.has("IDLE")) return;
    await client.mailboxOpen("INBOX", { readOnly: true });
    client.once("exists", this.onNewMail);
    client.idle().catch(() => client.close());
  }

  /** The next sync logs in again, and compares every folder. */
  hangUp(): void {
    this.client?.close();
    this.client = undefined;
    this.compared.clear();
  }

  close(): void {
    this.ending.abort();
  }

  /** A router may have dropped a quiet connection without a word. */
  private async answers(client: ImapFlow): Promise<boolean> {
    client.off("exists", this.onNewMail);
    const timer = setTimeout(() => client.close(), ANSWER_WITHIN_MS);
    await client.noop().catch(() => client.close());
    clearTimeout(timer);
    return client.usable;
  }
}
