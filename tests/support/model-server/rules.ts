import type { Prompt, PromptCall, PromptMessage, PromptTool } from "./prompt";
import { Refusal } from "./refusal";

const TOOL_NAME = /^[a-zA-Z0-9_-]{1,64}$/;
const MAX_TOOLS = 128;

/** The rules that hold for every vendor and both APIs. */
export function checkPrompt(prompt: Prompt, models: string[] | undefined): void {
  checkModel(prompt, models);
  if (!prompt.stream) {
    throw new Refusal("This model only supports stream mode, please set 'stream' to true.", {
      param: "stream",
    });
  }
  checkTools(prompt.tools);
  prompt.messages.forEach(checkMessage);
  checkCallsAreAnswered(prompt);
}

function checkModel({ api, model, hasTemperature, tools }: Prompt, models: string[] | undefined): void {
  if (models && !models.includes(model)) {
    throw new Refusal(`The model \`${model}\` does not exist or you do not have access to it.`, {
      status: 404,
      code: "model_not_found",
    });
  }
  if (!model.startsWith("gpt-5")) return;
  if (hasTemperature) {
    throw new Refusal("Unsupported parameter: 'temperature' is not supported with this model.", {
      code: "unsupported_parameter",
      param: "temperature",
    });
  }
  if (api === "chat" && tools.length > 0) {
    throw new Refusal(
      `Function tools with reasoning_effort are not supported for ${model} in /v1/chat/completions. Please use /v1/responses instead.`,
      { param: "reasoning_effort" },
    );
  }
}

function checkTools(tools: PromptTool[]): void {
  if (tools.length > MAX_TOOLS) {
    throw new Refusal(
      `Invalid 'tools': array too long. Expected an array with maximum length ${MAX_TOOLS}, but got an array with length ${tools.length} instead.`,
      { code: "array_above_max_length", param: "tools" },
    );
  }
  for (const [index, { name, parameters }] of tools.entries()) {
    if (!TOOL_NAME.test(name)) {
      throw new Refusal(
        `Invalid 'tools[${index}].name': '${name}' does not match pattern. Expected a string that matches the pattern '${TOOL_NAME.source}'.`,
        { code: "invalid_value", param: `tools[${index}].name` },
      );
    }
    if (parameters?.type !== "object") {
      throw new Refusal(
        `Invalid schema for function '${name}': schema must be a JSON Schema of 'type: "object"', got 'type: "${String(parameters?.type ?? "None")}"'.`,
        { code: "invalid_function_parameters", param: `tools[${index}].parameters` },
      );
    }
  }
}

function checkMessage({ role, text, calls }: PromptMessage, index: number): void {
  if (role === "system" && index > 0) throw new Refusal("System message must be at the beginning.");
  if (role === "assistant" && text.trim() === "" && calls.length === 0) {
    throw new Refusal(
      `Invalid request: the message at position ${index} with role 'assistant' must not be empty`,
    );
  }
  calls.forEach(checkArguments);
}

function checkArguments(call: PromptCall): void {
  try {
    JSON.parse(call.arguments);
  } catch {
    throw new Refusal(
      `Invalid tool call arguments for '${call.name}': "function.arguments" must be in JSON format.`,
    );
  }
}

function checkCallsAreAnswered({ api, messages }: Prompt): void {
  let waiting: string[] = [];
  for (const message of messages) {
    if (message.role === "tool") {
      const position = waiting.indexOf(message.callId ?? "");
      if (position < 0) throw resultWithoutCall(api, message.callId);
      waiting.splice(position, 1);
    } else {
      if (waiting.length > 0) break;
      waiting = message.calls.map((call) => call.id);
    }
  }
  if (waiting.length > 0) throw callWithoutResult(api, waiting);
}

function resultWithoutCall(api: Prompt["api"], id: string | undefined): Refusal {
  return new Refusal(
    api === "chat"
      ? `Invalid parameter: messages with role 'tool' must be a response to a preceding message with 'tool_calls' (tool_call_id '${id}').`
      : `No tool call found for function call output with call_id ${id}.`,
  );
}

function callWithoutResult(api: Prompt["api"], ids: string[]): Refusal {
  return new Refusal(
    api === "chat"
      ? `An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'. The following tool_call_ids did not have response messages: ${ids.join(", ")}`
      : `No tool output found for function call ${ids[0]}.`,
  );
}
