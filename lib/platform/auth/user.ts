import type { User as UserRow } from "../db/generated/client";
import { type Locale, toLocale } from "../i18n";

export interface User {
  id: string;
  name: string;
  email: string;
  isAdmin: boolean;
  timeZone: string;
  locale: Locale;
}

export type Surface = "chat" | "page" | "http" | "cli";

/** Who is asking, and through what. */
export interface Caller {
  user: User;
  surface: Surface;
  requestId: string;
  /** A person is there, or has delegated with `--can-approve` or `--yes`. */
  canApprove: boolean;
  delegated?: boolean;
}

export function toUser({ id, name, email, isAdmin, timeZone, locale }: Pick<UserRow, keyof User>): User {
  return { id, name, email, isAdmin, timeZone, locale: toLocale(locale) };
}
