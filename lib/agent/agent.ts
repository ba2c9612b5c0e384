import type { Models } from "@/lib/models/models";
import type { Platform } from "@/lib/platform/services";
import type { Ledger } from "@/lib/tools/ledger/ledger";
import type { LiveReply } from "./stream/live-reply";

/** A turn that this process is running now. */
export interface ActiveTurn {
  live: LiveReply;
  abort: AbortController;
  ended: Promise<void>;
}

/** What the functions of the turn loop work with. */
export interface Agent {
  platform: Platform;
  ledger: Ledger;
  models: Models;
  /** By turn id. */
  active: Map<string, ActiveTurn>;
}
