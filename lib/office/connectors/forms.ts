// What the forms for an API and an MCP server have in common.
import { z } from "zod";
import { API_KEY, CONNECTOR_NAME } from "@/lib/platform/config/connectors";
import { invalid } from "@/lib/platform/errors";

export function expected(en: string, zh: string): { params: object } {
  return { params: { expected: { en, zh } } };
}

export const nameField = z
  .string()
  .trim()
  .toLowerCase()
  .refine(
    (name) => CONNECTOR_NAME.test(name),
    expected("up to 24 letters (a to z), digits or -", "不超过 24 个英文字母、数字或 -"),
  );

export const SECURE_ADDRESS = expected(
  "an address that starts with https://, or http:// on a local network, with no login in it",
  "以 https:// 开头的地址（局域网内可用 http://），且不含用户名和密码",
);

/** Checked apart from its form, whose errors quote what came. */
export function checkedKey(field: string, key: string): string | undefined {
  if (!key || API_KEY.test(key)) return key || undefined;
  throw invalid(field, {
    en: `${field} must have at least 4 characters, all of them ASCII. Paste it again.`,
    zh: `${field} 应至少有 4 个字符，且只能是 ASCII 字符。请重新粘贴。`,
  });
}
