import type { Platform } from "@/lib/platform/services";

export interface Endpoint {
  /** The address that was checked, so that a second look-up cannot lead elsewhere. */
  host: string;
  /** The name on its certificate. */
  servername: string;
  port: number;
  /** TLS from the first byte. */
  secure: boolean;
  /** Only for a server on this machine, which an administrator has allowed: it needs no TLS and no valid certificate. */
  isTrusted: boolean;
  /** A password or, for an account that signs in at its provider, a token. */
  auth: { user: string; pass: string } | { user: string; accessToken: string };
}

/** Where an account's server is, and how to log in there now. Throws an AppError that names the cause. */
export function endpointOf(
  _platform: Platform,
  accountId: string,
  _side: "imap" | "smtp",
): Promise<Endpoint> {
  return Promise.reject(new Error(`No account ${accountId}`));
}
