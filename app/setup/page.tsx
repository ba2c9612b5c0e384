import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { SetupPage } from "@/components/account/setup-page";
import { runtime } from "@/lib/shared-runtime";

export default async function Setup({
  searchParams,
}: {
  searchParams: Promise<{ code?: string }>;
}): Promise<ReactNode> {
  const { code } = await searchParams;
  const { accounts, gate } = runtime();
  if (!(await accounts.needsSetup())) redirect("/");
  return <SetupPage isAllowed={gate.maySetUp(await headers(), code)} code={code} />;
}
