import type { User as UserRow } from "../db/generated/client";
import { AppError } from "../errors";
import { type Locale, toLocale } from "../i18n";
import type { Surface } from "./surfaces";

export interface User {
  id: string;
  name: string;
  email: string;
  isAdmin: boolean;
  timeZone: string;
  locale: Locale;
  /** HH:mm. */
  workStart: string;
  workEnd: string;
  /** ISO weekday digits: "12345" is Monday to Friday. */
  workDays: string;
  /** Null follows the time zone. */
  holidayRegion: string | null;
  /** How this user has tightened tools, by name. */
  toolRules: Partial<Record<string, "ask" | "off">>;
}

/** Who is asking, and through what. */
export interface Caller {
  user: User;
  surface: Surface;
  requestId: string;
  /** A person is there, or has delegated to a token with `--can-approve`. */
  canApprove: boolean;
  delegated?: boolean;
  /** A token that may change nothing. */
  isReadOnly?: boolean;
}

export function toUser(row: Pick<UserRow, keyof User>): User {
  const { id, name, email, isAdmin, timeZone, workStart, workEnd, workDays, holidayRegion } = row;
  const locale = toLocale(row.locale);
  const toolRules = JSON.parse(row.toolRules) as User["toolRules"];
  return {
    id,
    name,
    email,
    isAdmin,
    timeZone,
    locale,
    workStart,
    workEnd,
    workDays,
    holidayRegion,
    toolRules,
  };
}

export function assertMayChange({ isReadOnly }: Caller): void {
  if (!isReadOnly) return;
  throw new AppError("AUTHORIZATION_ERROR", {
    en: "This token can only read, so nothing ran. Make one that can write in Settings.",
    zh: "此令牌只能读取，未执行任何操作。请在设置中创建可写入的令牌。",
  });
}

export function assertAdmin(user: User): void {
  if (user.isAdmin) return;
  throw new AppError("AUTHORIZATION_ERROR", {
    en: "Only an administrator can do this.",
    zh: "只有管理员可以执行此操作。",
  });
}
