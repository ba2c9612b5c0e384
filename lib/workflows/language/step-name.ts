// How a message says which step it is about. The browser imports this file.
import type { Text } from "@/lib/platform/i18n";

const NAMED_TOOL = /(?<=^(?:Step [\d.]+ \(|第 [\d.]+ 步（))[^)）]+/;

/** `place` is the step's number, or its path in a run. */
export function nameStep(place: string, tool: string): Text {
  const levels = place.split("/").map((part) => part.split("#"));
  const number = levels.map(([number]) => number).join(".");
  const item = levels.findLast((level) => level.length > 1)?.[1];
  return {
    en: `Step ${number} (${tool})${item ? `, item ${item}` : ""}: `,
    zh: `第 ${number} 步（${tool}）${item ? `第 ${item} 项` : ""}：`,
  };
}

/** For a person, who knows a tool by its title. */
export function withToolTitle(message: string, titleOf: (tool: string) => string | undefined): string {
  return message.replace(NAMED_TOOL, (tool) => titleOf(tool) ?? tool);
}
