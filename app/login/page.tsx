import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { LoginPage } from "@/components/account/login-page";
import { runtime } from "@/lib/shared-runtime";
import { currentLogin } from "../_pages/session";

export default async function Login({
  searchParams,
}: {
  searchParams: Promise<{ next?: string }>;
}): Promise<ReactNode> {
  const asked = String((await searchParams).next);
  // Only a path of ours, so that a link to this page cannot lead on to another site.
  const next = /^\/\w[!-[\]-~]*$/.test(asked) ? asked : "/";
  if (await currentLogin()) redirect(next);
  if (await runtime().accounts.needsSetup()) redirect("/setup");
  return <LoginPage next={next} />;
}
