import type { Metadata } from "next";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import { type Messages, MESSAGES } from "@/components/i18n/catalog";
import { PATH_HEADER } from "@/lib/platform/auth/request-headers";
import type { Caller } from "@/lib/platform/auth/user";
import { type Locale, toLocale } from "@/lib/platform/i18n";
import { runtime } from "@/lib/shared-runtime";

/** The version is read before any of the page's data, so a change made meanwhile shows as a newer one. */
export const currentLogin: () => Promise<(Caller & { version: string }) | null> = cache(async () => {
  const request = await headers();
  const caller = await runtime().gate.byCookie(request);
  return caller && { ...caller, version: await runtime().version(caller.user) };
});

/** Every page calls this itself, because a layout is not rendered again on navigation. */
export async function requireLogin(): Promise<Caller & { version: string }> {
  const login = await currentLogin();
  if (login) return login;
  if (await runtime().accounts.needsSetup()) redirect("/setup");
  const next = (await headers()).get(PATH_HEADER)?.replace(/[?&]_rsc=[^&]*/, "") ?? "/";
  redirect(next === "/" ? "/login" : `/login?${new URLSearchParams({ next })}`);
}

export async function currentLocale(): Promise<Locale> {
  return (await currentLogin())?.user.locale ?? toLocale((await headers()).get("accept-language"));
}

export function titled(key: keyof Messages["nav"]): () => Promise<Metadata> {
  return async () => ({ title: MESSAGES[await currentLocale()].nav[key] });
}
