import type { User } from "@/lib/platform/auth/user";
import type { Action as ActionRow } from "@/lib/platform/db/generated/client";
import type { Platform } from "@/lib/platform/services";
import {
  type ChangeContext,
  type ChangeTool,
  isChangeTool,
  type OpenContext,
  type Tool,
  type ToolContext,
} from "../define";
import { withTimeout } from "../limits";
import type { Registry } from "../registry";
import { behindCard, goneTool } from "../stand-ins";
import { inTransaction, type Write, writingIn } from "../transact";

export type { Write };

/** How the layers above hear of their actions: inside the transaction, so that no crash can fall between the two. */
export interface Watchers {
  /** A turn's card has left `pending`. */
  onCardClosed(write: Write, action: ActionRow): Promise<void>;
  /** The action of a workflow's step has moved on, or was made again. */
  onStepMoved(write: Write, runId: string): Promise<void>;
}

/** What the ledger's functions work with. */
export class Ledger {
  constructor(
    readonly platform: Platform,
    readonly registry: Registry,
    readonly watchers: Watchers,
  ) {}

  write<T>(work: (write: Write) => Promise<T>): Promise<T> {
    return inTransaction(this.platform, work);
  }

  /** Runs one part of a tool inside a transaction, under the tool's timeout. */
  within<T>(
    write: Write,
    user: User,
    tool: ChangeTool,
    chat: ToolContext["chat"],
    part: (context: ChangeContext) => Promise<T>,
  ): Promise<T> {
    const config = this.platform.settings.current;
    return withTimeout(tool, this.registry.policy(tool).timeoutMs, (signal) =>
      part({ ...writingIn(this.platform, write), user, config, chat, signal }),
    );
  }

  /** Runs one part of a tool outside any transaction, under the tool's timeout. */
  openly<T>(
    user: User,
    tool: Tool,
    part: (context: OpenContext) => Promise<T> | T,
    turn?: { chat: ToolContext["chat"]; signal: AbortSignal },
  ): Promise<T> {
    const { platform } = this;
    const context = {
      platform,
      user,
      db: platform.db,
      now: platform.now(),
      config: platform.settings.current,
      chat: turn?.chat,
    };
    return withTimeout(
      tool,
      this.registry.policy(tool).timeoutMs,
      (signal) => part({ ...context, signal }),
      turn?.signal,
    );
  }

  /** The tool of a stored action, whether or not it is still on. */
  toolOf(action: ActionRow): ChangeTool {
    const tool = this.registry.find(action.tool);
    if (!tool) return goneTool(action.tool, action.input as Record<string, unknown>);
    return isChangeTool(tool) ? tool : behindCard(tool);
  }
}
