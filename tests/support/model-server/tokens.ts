import type { PromptMessage, PromptTool } from "./prompt";

const FIRST_CJK_CODE_UNIT = 0x2e80;
const ROLE_MARKER_TOKENS = 4;

/** A quarter of a token per character, or a whole one in CJK. Unrounded, so pieces add up. */
export function textTokens(text: string): number {
  let wide = 0;
  for (let index = 0; index < text.length; index++) {
    if (text.charCodeAt(index) >= FIRST_CJK_CODE_UNIT) wide++;
  }
  return wide + (text.length - wide) / 4;
}

export function messageTokens({ text, reasoning = "", calls }: PromptMessage): number {
  const callTokens = calls.reduce((sum, call) => sum + textTokens(call.name + call.arguments), 0);
  return ROLE_MARKER_TOKENS + Math.ceil(textTokens(text) + textTokens(reasoning) + callTokens);
}

export function toolTokens(tools: PromptTool[]): number {
  return tools.length === 0 ? 0 : Math.ceil(textTokens(JSON.stringify(tools)));
}
