import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { User } from "@/lib/platform/auth/user";
import type { Tx } from "@/lib/platform/db/client";
import { type MailAccount, Prisma } from "@/lib/platform/db/generated/client";
import { AppError } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import type { Platform } from "@/lib/platform/services";
import { validate } from "@/lib/platform/validate";
import { accountsOf } from "../senders";
import { MAIL_TOPIC } from "../store";
import type { MailSyncer } from "../sync/mail-syncer";
import { type AccountForm, changeSchema, connectSchema, type Setup, toSetup } from "./account-form";
import { assertWorks, checkAccount } from "./check-account";
import { savedCredentials, sealCredentials, type Server } from "./login";
import type { Provider, Side } from "./presets";
import { describeAccounts, type MailAccountInfo } from "./view";

const MOST_ACCOUNTS = 10;

export const savedSchema = changeSchema.extend({ account_id: z.string().max(100) });

export type TestResult = Record<Side, { ok: boolean; problem: string | null }>;
export type Servers = Record<Side, Server>;

function notFound(): AppError {
  return new AppError("RESOURCE_NOT_FOUND", {
    en: "You have no such mail account. It may have been disconnected; reload the list.",
    zh: "找不到此邮箱账号，它可能已被断开。请刷新列表。",
  });
}

async function requireAccount(db: Tx, user: User, id: string): Promise<MailAccount> {
  const account = await db.mailAccount.findUnique({ where: { id, ownerId: user.id, isRemoved: false } });
  if (!account) throw notFound();
  return account;
}

/** The user's account for this address, if there is one. Throws if there is none and no room for one. */
async function placeFor(db: Tx, user: User, email: string): Promise<{ id?: string; isFirst: boolean }> {
  const accounts = await accountsOf({ db, user });
  const id = accounts.find((account) => account.email === email)?.id;
  if (id || accounts.length < MOST_ACCOUNTS) return { id, isFirst: accounts.length === 0 };
  throw new AppError("LIMIT_EXCEEDED", {
    en: `You can connect ${MOST_ACCOUNTS} mail accounts, so ${email} was not added. Disconnect one first.`,
    zh: `最多可连接 ${MOST_ACCOUNTS} 个邮箱账号，因此未添加 ${email}。请先断开一个。`,
  });
}

/** A user's IMAP and SMTP accounts. These are settings, not actions. */
export class MailAccounts {
  constructor(
    private readonly platform: Platform,
    private readonly syncer: MailSyncer,
  ) {}

  list(user: User): Promise<MailAccountInfo[]> {
    return describeAccounts(this.platform.db, user);
  }

  /** By account, for the form that changes them. */
  async servers(user: User): Promise<Partial<Record<string, Servers>>> {
    const servers: Record<string, Servers> = {};
    for (const account of await accountsOf({ db: this.platform.db, user })) {
      const saved = await savedCredentials(this.platform, account);
      if (saved) servers[account.id] = { imap: saved.imap, smtp: saved.smtp };
    }
    return servers;
  }

  /** Takes what `connect` takes, or an `account_id` and what `change` takes. Nothing is stored or sent. */
  async test(user: User, input: unknown): Promise<TestResult> {
    const { credentials } = await this.setupToTest(user, input);
    const { imap, smtp } = await checkAccount(this.platform, credentials);
    const verdict = (fault: AppError | null) => ({ ok: !fault, problem: fault?.text[user.locale] ?? null });
    return { imap: verdict(imap), smtp: verdict(smtp) };
  }

  /** Answers once both logins have worked and are stored. The mail follows. */
  async connect(user: User, input: unknown): Promise<MailAccountInfo> {
    const form = validate(connectSchema, input);
    const { email } = form;
    await placeFor(this.platform.db, user, email);
    return this.store(user, toSetup(form), async (db, data) => {
      const { id = newId(), isFirst } = await placeFor(db, user, email);
      const create = { ...data, id, email, ownerId: user.id, isDefault: isFirst };
      const createdAt = this.platform.now();
      return db.mailAccount.upsert({ where: { id }, create: { ...create, createdAt }, update: data });
    });
  }

  /** A new password or other servers. The mail that is here stays. */
  async change(user: User, id: string, input: unknown): Promise<MailAccountInfo> {
    const account = await requireAccount(this.platform.db, user, id);
    return this.store(user, await this.changed(account, validate(changeSchema, input)), async (db, data) => {
      await requireAccount(db, user, id);
      return db.mailAccount.update({ where: { id }, data });
    });
  }

  async makeDefault(user: User, id: string): Promise<MailAccountInfo> {
    await this.platform.db.$transaction(async (db) => {
      await requireAccount(db, user, id);
      await db.mailAccount.updateMany({ where: { ownerId: user.id }, data: { isDefault: false } });
      await db.mailAccount.update({ where: { id }, data: { isDefault: true } });
    });
    this.platform.events.touch(user.id);
    return this.describe(user, id);
  }

  /** Answers once the sync has ended, well or not. */
  async syncNow(user: User, id: string): Promise<MailAccountInfo> {
    await requireAccount(this.platform.db, user, id);
    await this.syncer.syncNow(id);
    return this.describe(user, id);
  }

  /** Forgets the login at once. The syncer removes the mail from here, and the server is not touched. */
  async disconnect(user: User, id: string): Promise<void> {
    const { events, now } = this.platform;
    await this.platform.db.$transaction(async (db) => {
      await requireAccount(db, user, id);
      await db.mailAccount.update({ where: { id }, data: { isRemoved: true, isDefault: false, sealed: "" } });
      await db.mailSync.update({ where: { accountId: id }, data: { dueAt: now() } });
      const [next] = await accountsOf({ db, user });
      if (next) await db.mailAccount.update({ where: { id: next.id }, data: { isDefault: true } });
    });
    await this.syncer.stop(id);
    events.touch(user.id);
    events.notify(MAIL_TOPIC);
  }

  private async setupToTest(user: User, input: unknown): Promise<Setup> {
    if (!Object.hasOwn(input ?? {}, "account_id")) return toSetup(validate(connectSchema, input));
    const { account_id, ...form } = validate(savedSchema, input);
    return this.changed(await requireAccount(this.platform.db, user, account_id), form);
  }

  private async changed(account: MailAccount, form: Omit<AccountForm, "email">): Promise<Setup> {
    const credentials = await savedCredentials(this.platform, account);
    return toSetup(
      { ...form, email: account.email },
      { provider: account.provider as Provider, credentials },
    );
  }

  private async store(
    user: User,
    { provider, credentials }: Setup,
    write: (db: Tx, data: { provider: Provider; sealed: string }) => Promise<MailAccount>,
  ): Promise<MailAccountInfo> {
    const { events, jobs, now } = this.platform;
    assertWorks(await checkAccount(this.platform, credentials));
    const sealed = await sealCredentials(this.platform, credentials);
    const before = await this.servers(user);
    const accountId = await this.platform.db.$transaction(async (db) => {
      const { id: accountId } = await write(db, { provider, sealed });
      // Another mailbox may have the same UIDVALIDITY, and other mail under the stored UIDs.
      if (!isDeepStrictEqual(before[accountId]?.imap, credentials.imap))
        await db.mailFolder.updateMany({ where: { accountId }, data: { uidValidity: 0n } });
      const fresh = { dueAt: now(), failures: 0, problem: Prisma.DbNull };
      await db.mailSync.upsert({ where: { accountId }, create: { accountId, ...fresh }, update: fresh });
      return accountId;
    });
    // A sync under way has the old login.
    await this.syncer.stop(accountId);
    jobs.start("mail-sync", () => this.syncer.syncNow(accountId));
    events.touch(user.id);
    return this.describe(user, accountId);
  }

  private async describe(user: User, id: string): Promise<MailAccountInfo> {
    const [account] = await describeAccounts(this.platform.db, user, id);
    if (!account) throw notFound();
    return account;
  }
}
