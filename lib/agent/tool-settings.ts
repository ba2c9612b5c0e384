// Settings > Tools: what each tool is and may do, and who has tightened it.
import { z } from "zod";
import type { Surface } from "@/lib/platform/auth/surfaces";
import { assertAdmin, toUser, type User } from "@/lib/platform/auth/user";
import { withOffset } from "@/lib/platform/dates/zone";
import { AppError, type ErrorCode, invalid } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import { validate } from "@/lib/platform/validate";
import { canAsk, type Tool } from "@/lib/tools/define";
import { presentOne } from "@/lib/tools/ledger/present";
import { MOST_RECENT_CALLS } from "@/lib/tools/recent-reads";
import { DEFAULT_TIMEOUT_SECONDS, type Policy } from "@/lib/tools/registry";
import type { Action, ActionState } from "@/lib/tools/results";
import type { Agent } from "./agent";
import { isForModel, MOST_TOOLS, toolboxFor } from "./toolbox";

const ruleSchema = z.enum(["on", "ask", "off"]);
export type Rule = z.infer<typeof ruleSchema>;

const teamSchema = z.strictObject({
  rule: ruleSchema,
  timeoutSeconds: z.number().min(1).max(3600).optional(),
});
export type TeamRule = z.infer<typeof teamSchema>;

export interface ToolView extends Pick<Tool, "name" | "category">, Policy {
  title: string;
  /** The plug-in's file or the MCP server. */
  source: string | null;
  retries: number;
  isCore: boolean;
  /** False for one that no model is told of. */
  isOffered: boolean;
  /** The connected model gets it. */
  isSent: boolean;
}

export interface RecentCall {
  at: string;
  surface: Surface;
  state: ActionState;
  /** For a read. */
  ms?: number;
  error?: ErrorCode | null;
}

export interface ToolDetail extends ToolView {
  description: string;
  offBecause: string | null;
  /** It runs at once, and can be made to wait for a card. */
  canTighten: boolean;
  own: Rule;
  team: TeamRule;
  usualSeconds: number;
  calls: RecentCall[];
  /** The newest one made on a page, as it stands now, for the card of a trial. */
  tried: Action | null;
}

export interface ToolsView {
  tools: ToolView[];
  /** Null in basic mode. */
  model: { sent: number; offered: number; most: number } | null;
}

export class ToolSettings {
  constructor(private readonly agent: Agent) {}

  view(user: User): ToolsView {
    const { registry } = this.agent.ledger;
    const sent = this.sentTo(user);
    return {
      tools: [...registry.all.values()].map((tool) => this.viewOf(tool, user, sent)),
      model: sent && {
        sent: sent.size,
        offered: registry.enabled(user).filter(isForModel).length,
        most: MOST_TOOLS,
      },
    };
  }

  async detail(user: User, name: string): Promise<ToolDetail | null> {
    const tool = this.agent.ledger.registry.find(name);
    if (!tool) return null;
    const { enabled, permission, timeout_seconds } = this.agent.platform.settings.current.tools[name] ?? {};
    const canTighten = tool.permission === "auto" && canAsk(tool);
    const tried = await this.agent.platform.db.action.findFirst({
      where: { userId: user.id, tool: name, surface: "page" },
      orderBy: { createdAt: "desc" },
    });
    return {
      ...this.viewOf(tool, user, this.sentTo(user)),
      description: tool.description,
      offBecause: tool.offBecause?.[user.locale] ?? null,
      canTighten,
      own: (Object.hasOwn(user.toolRules, name) && user.toolRules[name]) || "on",
      team: {
        rule: enabled === false ? "off" : permission === "confirm" && canTighten ? "ask" : "on",
        timeoutSeconds: timeout_seconds,
      },
      usualSeconds: tool.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS,
      calls: await this.recentCalls(user, name),
      tried: tried && (await presentOne(this.agent.ledger, user, tried)),
    };
  }

  async setOwn({ id }: User, name: string, given: Rule): Promise<void> {
    const rule = validate(ruleSchema, given);
    this.assertTakes(name, rule);
    await this.agent.platform.db.$transaction(async (tx) => {
      const { toolRules } = toUser(await tx.user.findUniqueOrThrow({ where: { id } }));
      const changed = { ...toolRules, [name]: rule === "on" ? undefined : rule };
      await tx.user.update({ where: { id }, data: { toolRules: JSON.stringify(changed) } });
    });
  }

  async setForAll(user: User, name: string, given: TeamRule): Promise<void> {
    assertAdmin(user);
    const { rule, timeoutSeconds } = validate(teamSchema, given);
    this.assertTakes(name, rule);
    await this.agent.platform.settings.saveEntry("tools", name, {
      enabled: rule !== "off",
      permission: rule === "ask" ? "confirm" : undefined,
      timeout_seconds: timeoutSeconds,
    });
  }

  private assertTakes(name: string, rule: Rule): void {
    const tool = this.agent.ledger.registry.find(name);
    if (!tool) {
      throw new AppError("RESOURCE_NOT_FOUND", {
        en: `There is no tool ${quote(name)}. Reload the page.`,
        zh: `没有工具 ${quote(name)}。请刷新页面。`,
      });
    }
    if (rule !== "ask" || canAsk(tool)) return;
    throw invalid("rule", {
      en: "This tool only reads your own data, so it has no card. It can be on or off.",
      zh: "此工具只读取你自己的数据，没有确认卡片，只能开启或关闭。",
    });
  }

  private sentTo(user: User): Set<string> | null {
    const { models, ledger } = this.agent;
    const window = models.current()?.windows.ceiling;
    return window ? new Set(toolboxFor(ledger.registry, user, window).tools.map(({ name }) => name)) : null;
  }

  private viewOf(tool: Tool, user: User, sent: Set<string> | null): ToolView {
    const { name, category, source = null } = tool;
    return {
      ...{ name, category, source, title: tool.title[user.locale], retries: tool.retry?.retries ?? 0 },
      ...this.agent.ledger.registry.policy(tool, user),
      ...{ isCore: Boolean(tool.core), isOffered: isForModel(tool), isSent: Boolean(sent?.has(name)) },
    };
  }

  private async recentCalls(user: User, tool: string): Promise<RecentCall[]> {
    const { platform, ledger } = this.agent;
    const actions = await platform.db.action.findMany({
      where: { userId: user.id, tool },
      orderBy: { createdAt: "desc" },
      take: MOST_RECENT_CALLS,
      select: { createdAt: true, surface: true, state: true },
    });
    const calls = [
      ...actions.map(({ createdAt, ...action }) => ({ ...action, at: createdAt.getTime() })),
      ...ledger.registry.reads
        .of(user.id, tool)
        .map((read) => ({ ...read, state: read.error ? "failed" : "succeeded" })),
    ];
    return calls
      .sort((a, b) => b.at - a.at)
      .slice(0, MOST_RECENT_CALLS)
      .map((call) => ({ ...call, at: withOffset(call.at, user.timeZone) }) as RecentCall);
  }
}
