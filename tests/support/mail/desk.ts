// A user with a connected mail account, through the HTTP API.
import type { MailAccountInfo } from "@/lib/office/messages/accounts/view";
import type { MessageSummary } from "@/lib/office/messages/message";
import type { Reading } from "@/lib/office/messages/read-message";
import type { MessageList } from "@/lib/office/messages/search-messages";
import type { Action } from "@/lib/tools/results";
import type { Answer, Client } from "../client";
import { IMAP_PASSWORD } from "./mailbox";

export interface Desk {
  accountId: string;
  /** Waits for a whole sync. */
  sync(): Promise<MailAccountInfo>;
  account(): Promise<MailAccountInfo>;
  find(filter?: object): Promise<MessageSummary[]>;
  /** Sorted. */
  subjects(filter?: object): Promise<string[]>;
  /** The one message with this subject, in any folder. */
  one(subject: string): Promise<MessageSummary>;
  read(subject: string): Promise<Reading["message"]>;
  /** Runs a tool, and approves its card if it has one. */
  act(tool: string, input: object): Promise<Action>;
}

function dataOf<Data>({ ok, data, error }: Answer<Data>): Data {
  if (!ok) throw new Error(error.message);
  return data;
}

export async function connectMail(
  user: Client,
  ports: { imap: number; smtp: number },
  provider = "custom",
): Promise<Desk> {
  type One = { account: MailAccountInfo };
  const form = {
    ...{ provider, email: user.email, password: IMAP_PASSWORD },
    ...{ imap_host: "127.0.0.1", imap_port: ports.imap, smtp_host: "127.0.0.1", smtp_port: ports.smtp },
  };
  const accountId = dataOf(await user.request<One>("POST", "/mail/accounts", form)).account.id;
  const find = async (filter = {}) =>
    dataOf(await user.tool<MessageList>("search_messages", { limit: 100, ...filter })).messages;

  async function one(subject: string): Promise<MessageSummary> {
    const all = [...(await find({ box: "all" })), ...(await find({ box: "trash" }))];
    const found = all.filter((message) => message.subject === subject);
    if (found.length !== 1) throw new Error(`${found.length} messages are called ${subject}`);
    return found[0]!;
  }

  return {
    ...{ accountId, find, one },
    sync: async () => dataOf(await user.request<One>("POST", `/mail/accounts/${accountId}/sync`, {})).account,
    account: async () =>
      dataOf(await user.request<{ accounts: MailAccountInfo[] }>("GET", "/mail/accounts")).accounts[0]!,
    subjects: async (filter) => (await find(filter)).map(({ subject }) => subject ?? "").sort(),
    read: async (subject) =>
      dataOf(await user.tool<Reading>("read_message", { id: (await one(subject)).id })).message,
    async act(tool, input) {
      const { action, error } = await user.tool(tool, input);
      if (error && error.code !== "APPROVAL_REQUIRED") throw new Error(error.message);
      if (error) await user.approve(action);
      return user.ended(action.id);
    },
  };
}
