// A step's condition: tests such as `$a.total > 0`, `not $a.done` or `$a.title contains "x"`, joined by "and" and "or".
import Decimal from "decimal.js";
import { type DateContext, resolveDate } from "@/lib/platform/dates/resolve";
import { type AppError, invalid } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import { PATH, type Reference, toReference } from "./references";

type Operand = Reference | { literal: string | null };

interface Test {
  isNegated: boolean;
  left: Reference;
  sign?: string;
  right?: Operand;
}

/** It holds if all the tests of any one list do. */
type Condition = Test[][];

const SIGN = "===?|!==?|<=|>=|=|<|>|contains";
const LITERAL = String.raw`"[^"]*"|'[^']*'|“[^”]*”|[^\s"'“$=<>]+`;
const TEST = new RegExp(
  String.raw`\s*(not |!)?\s*(\$${PATH})(?:\s*(${SIGN})\s*(\$${PATH}|${LITERAL}))?(?:\s+(and|&&|or|\|\|)\s(?=\s*\S)|\s*$)`,
  "iuy",
);
const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d{1,4})?$/i;
const DATE = /^\d{4}-\d\d-\d\d(T\d\d:\d\d.*)?$/;

function toOperand(text: string): Operand {
  if (text.startsWith("$")) return toReference(text);
  return { literal: /^["'“]/.test(text) ? text.slice(1, -1) : text === "null" ? null : text };
}

export function parseCondition(text: string): Condition {
  const condition: Condition = [[]];
  for (TEST.lastIndex = 0; TEST.lastIndex < text.length;) {
    const [, not, left, sign, right, joiner = ""] = TEST.exec(text) ?? [];
    if (!left) {
      throw invalid("if", {
        en: `The condition ${quote(text)} cannot be read. Write $a.total > 0, not $a.done or $a.title contains "x", joined by "and" or "or".`,
        zh: `无法识别条件 ${quote(text)}。可以这样写：$a.total > 0、not $a.done 或 $a.title contains "x"，多个条件用 and 或 or 连接。`,
      });
    }
    const test = { isNegated: Boolean(not), left: toReference(left), sign: sign?.toLowerCase() };
    condition.at(-1)!.push({ ...test, right: right ? toOperand(right) : undefined });
    if (/or|\|/i.test(joiner)) condition.push([]);
  }
  return condition;
}

export function referencesOf(condition: Condition): Reference[] {
  return condition.flat().flatMap(({ left, right }) => (right && "root" in right ? [left, right] : [left]));
}

/** Sums come as decimal text, so "0.00" is nothing too. */
function isSomething(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0;
  return typeof value === "string" && NUMBER.test(value) ? Number(value) !== 0 : Boolean(value);
}

const plain = (value: unknown) =>
  (typeof value === "object" && value ? JSON.stringify(value) : String(value ?? "")).toLowerCase();

function incomparable(left: unknown, right: unknown): AppError {
  const [a, b] = [left, right].map((value) => quote(plain(value)));
  return invalid("if", {
    en: `The condition compares ${a} with ${b}, but only two numbers or two dates have an order.`,
    zh: `条件比较的是 ${a} 和 ${b}，但只有两个数字或两个日期才能比较大小。`,
  });
}

/** Below zero if the left comes first, and null if the two have no order. A date equals any period that it is in. */
function order(left: string, right: string, context: DateContext): number | null {
  if (NUMBER.test(left) && NUMBER.test(right)) return new Decimal(left).comparedTo(right);
  if (!DATE.test(left)) return null;
  try {
    const [at, { from, to }] = [resolveDate(left, context).from, resolveDate(right, context)];
    const shortest = Math.min(at.length, from.length);
    return at.slice(0, shortest) < from.slice(0, shortest)
      ? -1
      : Number(at.slice(0, shortest) > to.slice(0, shortest));
  } catch {
    return null;
  }
}

function compare(left: unknown, sign: string, right: unknown, context: DateContext): boolean {
  if (sign === "contains") {
    const wanted = plain(right);
    return Array.isArray(left) ? left.some((item) => plain(item) === wanted) : plain(left).includes(wanted);
  }
  const found = order(String(left), String(right), context);
  const isEqual = found === null ? plain(left) === plain(right) : found === 0;
  if (!/[<>]/.test(sign)) return isEqual !== sign.startsWith("!");
  if (left === null || right === null) return false;
  if (found === null) throw incomparable(left, right);
  return isEqual ? sign.endsWith("=") : found < 0 === sign.startsWith("<");
}

export function holds(
  condition: Condition,
  valueOf: (reference: Reference) => unknown,
  context: DateContext,
): boolean {
  const passes = ({ left, sign, right }: Test) =>
    sign && right
      ? compare(valueOf(left), sign, "root" in right ? valueOf(right) : right.literal, context)
      : isSomething(valueOf(left));
  return condition.some((tests) => tests.every((test) => passes(test) !== test.isNegated));
}
