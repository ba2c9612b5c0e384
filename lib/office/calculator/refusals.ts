import { AppError, invalid } from "@/lib/platform/errors";
import { quote, type Text } from "@/lib/platform/i18n";

export function refuse(text: Text): AppError {
  return invalid("expression", text);
}

export function overLimit(text: Text): AppError {
  return new AppError("LIMIT_EXCEEDED", text, { field: "expression" });
}

export function unexpected(text: string): AppError {
  return refuse({
    en: `The expression has an unexpected ${quote(text)}. Use numbers, + - * / % ^, brackets and functions, as in (15 + 7) * 3.`,
    zh: `算式中出现了意外的 ${quote(text)}。请使用数字、+ - * / % ^、括号和函数，例如 (15 + 7) * 3。`,
  });
}

export function tooLarge(): AppError {
  return overLimit({
    en: "The result, or a step on the way to it, is too large. Numbers must stay below 10^1000.",
    zh: "结果或中间值过大，数值必须小于 10^1000。",
  });
}

export function divisionByZero(): AppError {
  return refuse({ en: "Division by zero is undefined.", zh: "除数不能为零。" });
}
