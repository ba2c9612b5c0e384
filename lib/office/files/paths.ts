import type { User } from "@/lib/platform/auth/user";
import { invalid } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";

const TEAM = "team";

/** A path is only a name in the database. What would be dangerous on a disk is refused all the same. */
export function cleanPath(typed: string, field = "path"): string {
  const path = typed.normalize("NFC").replaceAll("\\", "/").replace(/^\.\//, "");
  const hasBadPart = path.split("/").some((part) => /^\s*\.{0,2}\s*$/.test(part));
  if (!hasBadPart && path.length <= 500 && !/^[a-z]:\/|[\p{Cc}\p{Bidi_Control}]/iu.test(path)) return path;
  throw invalid(field, {
    en: `${quote(typed)} is not a file path. Give a relative one such as notes/plan.md: no leading slash, no "..", at most 500 characters.`,
    zh: `${quote(typed)} 不是有效的文件路径。请使用 notes/plan.md 这样的相对路径：不以斜杠开头，不含 ".."，最多 500 个字符。`,
  });
}

/** Paths under team/ are shared, and the rest are the user's own. */
export function locate(user: User, path: string): { scope: string; path: string } {
  return { scope: path.startsWith(`${TEAM}/`) ? TEAM : user.id, path };
}

export function scopesOf(user: User): [string, string] {
  return [user.id, TEAM];
}
