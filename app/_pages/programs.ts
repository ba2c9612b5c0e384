import { headers } from "next/headers";
import type { Programs } from "@/components/programs/program-sections";
import type { User } from "@/lib/platform/auth/user";
import { runtime } from "@/lib/shared-runtime";

export async function currentAddress(): Promise<string> {
  return runtime().gate.addressOf(await headers());
}

/** Whoever can start `deskhand mcp` can act as any user, so only an administrator is shown how. */
export async function programsOf(user: User): Promise<Programs> {
  const { tokens, platform } = runtime();
  const local = { node: process.execPath, script: process.argv[1]!, dataDir: platform.settings.dataDir };
  return {
    tokens: await tokens.list(user),
    address: await currentAddress(),
    local: user.isAdmin ? local : undefined,
  };
}
