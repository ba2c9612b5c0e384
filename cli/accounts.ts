import { randomBytes } from "node:crypto";
import type { Locale } from "@/lib/platform/i18n";
import { printSuccess } from "./output";
import { withRuntime } from "./with-runtime";

interface UserOptions {
  name: string;
  email: string;
  password?: string;
  timeZone?: string;
  language: Locale;
  admin?: boolean;
}

export function addUser({
  name,
  email,
  password,
  timeZone,
  language,
  admin = false,
}: UserOptions): Promise<void> {
  return withRuntime(async ({ accounts }) => {
    const made = password === undefined ? randomBytes(12).toString("base64url") : undefined;
    const user = await accounts.add({
      ...{ name, email, locale: language, isAdmin: admin },
      password: password ?? made!,
      timeZone: timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
    });
    printSuccess(
      {
        user: {
          id: user.id,
          name: user.name,
          email: user.email,
          admin: user.isAdmin,
          time_zone: user.timeZone,
        },
        password: made,
      },
      `Added ${user.name} <${user.email}>${user.isAdmin ? " as an administrator" : ""}.${made ? `\nPassword: ${made}` : ""}`,
    );
  });
}

export function createToken({
  user,
  canApprove = false,
}: {
  user?: string;
  canApprove?: boolean;
}): Promise<void> {
  return withRuntime(async ({ accounts }) => {
    const token = await accounts.createToken(await accounts.find(user), canApprove);
    printSuccess({ token }, token);
  });
}
