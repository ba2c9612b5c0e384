"use server";

import type { NewToken } from "@/lib/platform/auth/tokens";
import type { Result } from "@/lib/tools/results";
import { act } from "./act";

export async function createToken(wanted: NewToken): Promise<Result<string>> {
  return act(({ tokens }, { user }) => tokens.create(user, wanted));
}

export async function revokeToken(id: string): Promise<Result<void>> {
  return act(({ tokens }, { user }) => tokens.revoke(user, id));
}
