// Accounts as pages and the API show them: never a password.
import type { User } from "@/lib/platform/auth/user";
import type { Tx } from "@/lib/platform/db/client";
import { withOffset } from "@/lib/platform/dates/zone";
import type { Text } from "@/lib/platform/i18n";
import type { Provider } from "./presets";

export interface MailAccountInfo {
  id: string;
  email: string;
  provider: Provider;
  is_default: boolean;
  /** `syncing` lasts until the first sync has ended. */
  state: "syncing" | "ok" | "broken";
  fetched: number;
  to_fetch: number;
  synced_at: string | null;
  problem: string | null;
}

export async function describeAccounts(db: Tx, user: User, id?: string): Promise<MailAccountInfo[]> {
  const accounts = await db.mailAccount.findMany({
    where: { id, ownerId: user.id, isRemoved: false },
    select: { id: true, email: true, provider: true, isDefault: true, sync: true },
    orderBy: [{ createdAt: "asc" }, { email: "asc" }],
  });
  return accounts.map(({ id, email, provider, isDefault, sync }) => ({
    ...{ id, email, provider: provider as Provider, is_default: isDefault },
    state: sync?.problem ? "broken" : sync?.syncedAt ? "ok" : "syncing",
    ...{ fetched: sync?.fetched ?? 0, to_fetch: sync?.toFetch ?? 0 },
    synced_at: sync?.syncedAt ? withOffset(sync.syncedAt, user.timeZone) : null,
    problem: (sync?.problem as Text | null)?.[user.locale] ?? null,
  }));
}
