import type { Locale } from "@/lib/platform/i18n";
import type { Tool } from "@/lib/tools/define";
import type { Registry } from "@/lib/tools/registry";

export function parseCommand(registry: Registry, text: string): { tool: Tool; rest: string } | undefined {
  const [command = "", name = ""] = /^\/([\w-]+)(?:\s+|$)/.exec(text) ?? [];
  const tool = registry.find(name);
  return tool && { tool, rest: text.slice(command.length) };
}

/** A slash command goes to its tool directly, whether or not a model is connected. */
export function isSlashCommand(registry: Registry, text: string): boolean {
  return parseCommand(registry, text) !== undefined;
}

export function titleOfCommand(registry: Registry, text: string, locale: Locale): string | undefined {
  return parseCommand(registry, text)?.tool.title[locale];
}
