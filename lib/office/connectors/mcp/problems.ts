import { AppError } from "@/lib/platform/errors";
import type { Text } from "@/lib/platform/i18n";

export function noAnswer(server: string, reason: string): AppError {
  const text = {
    en: `The MCP server ${server} gave no usable answer (${reason}). Try again, or have an administrator check it under Settings > Tools.`,
    zh: `MCP 服务器 ${server} 未返回可用的结果（${reason}）。请重试，或请管理员在“设置 > 工具”中检查。`,
  };
  return new AppError("EXTERNAL_SERVICE_ERROR", text, { retryable: true });
}

export function denied(server: string): AppError {
  return new AppError("EXTERNAL_SERVICE_ERROR", {
    en: `The MCP server ${server} did not accept our token. An administrator can give it another under Settings > Tools.`,
    zh: `MCP 服务器 ${server} 未接受令牌。管理员可在“设置 > 工具”中更换。`,
  });
}

export function refused(server: string, reason: string): AppError {
  const text = {
    en: `The MCP server ${server} reported an error: ${reason}`,
    zh: `MCP 服务器 ${server} 报告错误：${reason}`,
  };
  return new AppError("EXTERNAL_SERVICE_ERROR", text, { refused: true });
}

export function asksForMore(server: string): AppError {
  const text = {
    en: `The MCP server ${server} wanted more input or a login first. Deskhand answers no such question, so the call ended there. Give every value in the call itself.`,
    zh: `MCP 服务器 ${server} 要求先补充信息或登录。Deskhand 不回应此类询问，调用已结束。请在调用时提供全部参数。`,
  };
  return new AppError("EXTERNAL_SERVICE_ERROR", text, { refused: true });
}

export function needsReview(server: string): Text {
  return {
    en: `The MCP server ${server} has changed or withdrawn this tool, so it is off and nothing ran. An administrator can review it under Settings > Tools.`,
    zh: `MCP 服务器 ${server} 已更改或撤下此工具，因此它已停用，未执行任何操作。管理员可在“设置 > 工具”中审核。`,
  };
}
