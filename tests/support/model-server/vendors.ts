import { newId } from "./ids";
import type { PromptCall, PromptMessage } from "./prompt";
import { Refusal } from "./refusal";
import type { Vendor } from "./types";

/** Google's documented stand-in for calls that another model made. */
const FOREIGN_CALL_SIGNATURE = "skip_thought_signature_validator";

export function defaultCallId(vendor: Vendor, name: string, index: number): string {
  if (vendor === "gemini") return "";
  if (vendor === "kimi") return `functions.${name}:${index}`;
  return newId("call_");
}

/** Derived from the name alone, so a signature outlives a restart and a repair of the arguments. */
export function thoughtSignature(toolName: string): string {
  return Buffer.from(`signed thought about ${toolName}`).toString("base64");
}

/** What each vendor demands back of the calls that it made on Chat Completions. */
export function checkVendorHistory(vendor: Vendor, messages: PromptMessage[]): void {
  for (const [index, { calls, reasoning }] of messages.entries()) {
    const [firstCall] = calls;
    if (!firstCall) continue;
    if (vendor === "gemini") checkSignature(firstCall, index);
    else checkIdsAreDistinct(calls, index);
    if (vendor === "kimi") calls.forEach(checkKimiId);
    if (vendor === "deepseek" && reasoning === undefined) {
      throw new Refusal("The `reasoning_content` in the thinking mode must be passed back to the API.", {
        code: "invalid_request_error",
      });
    }
  }
}

function checkSignature({ name, signature }: PromptCall, position: number): void {
  if (!signature) {
    throw new Refusal(
      `Function call is missing a thought_signature in functionCall parts. This is required for tools to work correctly. Additional data, function call \`default_api:${name}\` , position ${position}.`,
    );
  }
  if (signature !== thoughtSignature(name) && signature !== FOREIGN_CALL_SIGNATURE) {
    throw new Refusal("Corrupted thought signature.");
  }
}

function checkIdsAreDistinct(calls: PromptCall[], position: number): void {
  const ids = new Set(calls.map((call) => call.id));
  if (ids.has("") || ids.size < calls.length) {
    throw new Refusal(`Invalid 'messages[${position}].tool_calls': each id must be non-empty and unique.`);
  }
}

function checkKimiId({ id, name }: PromptCall): void {
  if (/^functions\.(.+):\d+$/.exec(id)?.[1] !== name) {
    throw new Refusal(`Invalid request: tool call id '${id}' must have the form functions.${name}:INDEX`);
  }
}
