import { invalid } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import type { Tool } from "@/lib/tools/define";
import type { Registry } from "@/lib/tools/registry";
import { CHECK_ACTION } from "./check-action";

const SETS = ["chat", "core"];

function wordsFor({ name, tags, offered, core }: Tool): string[] {
  return offered === false ? [name] : [name, "chat", ...(core ? ["core"] : []), ...tags];
}

/**
 * Reads a list such as "calendar,send_message", for clients that take only so many tools. Nothing means all.
 * One known word is enough, since a plug-in that the list names may be gone for a while.
 */
export function chooseTools(registry: Registry, list: string | undefined): (tool: Tool) => boolean {
  if (!list) return () => true;
  const words = list.split(",").map((word) => word.trim());
  const isNamed = (tool: Tool) => wordsFor(tool).some((word) => words.includes(word));
  const all = [...registry.all.values()];
  if (all.some(isNamed)) return (tool) => tool.name === CHECK_ACTION || isNamed(tool);
  const tags = all.flatMap((tool) => (tool.offered === false ? [] : tool.tags));
  const groups = [...new Set([...SETS, ...tags])].join(", ");
  throw invalid("tools", {
    en: `tools is ${quote(list)}, which names no tool. Give tools' names, or any of: ${groups}.`,
    zh: `tools 的值 ${quote(list)} 未对应任何工具。请填写工具名称，或以下分组：${groups}。`,
  });
}
