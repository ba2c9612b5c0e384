import { quote } from "@/lib/platform/i18n";
import { CONSTANTS, FUNCTIONS } from "./functions";
import { refuse, unexpected } from "./refusals";

/** jsep drops brackets, which -2^2 and (-2)^2 differ by, so they are passed to it as a call of this name. */
export const GROUP = "group";

const SYNONYMS = new Map(
  Object.entries({ "*": "×✕✖·⋅∗", "/": "÷∕⁄", "-": "−–—", "(": "[{【〔", ")": "]}】〕", ",": "、" }).flatMap(
    ([sign, others]) => [...others].map((other) => [other, sign] as const),
  ),
);
const SUPERSCRIPT = /⁻?[⁰¹²³⁴-⁹]+/g;
const VULGAR_FRACTION = /(\d*)([¼-¾⅐-⅞])/g;
/** NFKC would make digits of these too, and join them to the number before. */
const OTHER_NUMERAL = /\p{No}/u;

const NUMBER = /^(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/;
const GROUPED_NUMBER = /^[1-9]\d{0,2}(?:,\d{3})+(?!\d)(?:\.\d*)?(?:e[+-]?\d+)?/;
const NAME = /^[\p{L}_][\p{L}\d_]*/u;
const SIGN = /^(?:\*\*|[-+*/%^(),])/;
/** After "%": "10 % 3" and "10 % -3" have a second operand, "50% + 1" and "50%-1" do not. */
const SECOND_OPERAND = /^\s*(?!of\b)[\d.(a-z]/;
const SIGNED_OPERAND = /^\s*[-+][\d.(a-z]/;

function normalize(expression: string): string {
  const spelledOut = expression
    .replace(SUPERSCRIPT, (raised) => `^(${raised.normalize("NFKC")})`)
    .replace(
      VULGAR_FRACTION,
      (_, whole: string, part: string) => `(${whole || 0}+${part.normalize("NFKC")})`,
    );
  const numeral = OTHER_NUMERAL.exec(spelledOut);
  if (numeral) throw unexpected(numeral[0]);
  return [...spelledOut.normalize("NFKC").toLowerCase()]
    .map((character) => SYNONYMS.get(character) ?? character)
    .join("")
    .replaceAll("π", " pi ")
    .replace(/√\s*([\d.]+)/g, " sqrt($1)")
    .replaceAll("√", " sqrt")
    .replace(/[\s=?。]+$/, "")
    .replace(/^\s*=?\s*/, "");
}

function unknownName(name: string): Error {
  const known = [...FUNCTIONS.keys(), ...CONSTANTS.keys()].join(", ");
  return refuse({
    en: `Unknown name ${quote(name)}. The valid names are ${known}.`,
    zh: `无法识别名称 ${quote(name)}。可用的名称有：${known}。`,
  });
}

function unclearComma(): Error {
  return refuse({
    en: "A comma must separate a function's arguments or groups of three digits, as in 1,234.5. Write decimals with a point, and no thousands separators inside a function.",
    zh: "逗号只能分隔函数参数或千位（如 1,234.5）。小数请用小数点，函数内不要使用千位分隔符。",
  });
}

/**
 * Rewrites what a person types as the small part of JavaScript syntax that the evaluator knows. Numbers, known
 * names and signs are all that gets through, so strings and member access never reach the parser.
 */
export function toParserSource(expression: string, variables: string[] = []): string {
  let rest = normalize(expression);
  let source = "";
  let afterOperand = false;
  const openBrackets: ("call" | "group")[] = [];

  const take = (pattern: RegExp): string | undefined => {
    const text = pattern.exec(rest)?.[0];
    if (text) rest = rest.slice(text.length);
    return text;
  };
  const emit = (text: string, endsOperand: boolean): void => {
    source += `${text} `;
    afterOperand = endsOperand;
  };

  const readName = (name: string): void => {
    if (name === "of" && source.endsWith(".percent ")) return emit("*", false);
    if (variables.includes(name) && !afterOperand) return emit(name, true);
    if (!CONSTANTS.has(name) && !FUNCTIONS.has(name)) throw unknownName(name);
    if (afterOperand && name !== "pi") throw unexpected(name);
    if (CONSTANTS.has(name)) return emit(afterOperand ? `* ${name}` : name, true);
    if (!take(/^\s*\(/)) {
      throw refuse({
        en: `${name} needs its argument in brackets, as in ${name}(2).`,
        zh: `${name} 的参数要写在括号里，例如 ${name}(2)。`,
      });
    }
    openBrackets.push("call");
    emit(`${name}(`, false);
  };

  const readSign = (sign: string, afterSpace: boolean): void => {
    if (sign === "(") {
      openBrackets.push("group");
      return emit(`${afterOperand ? "* " : ""}${GROUP}(`, false);
    }
    if (sign === ")") {
      const isEmptyCall = openBrackets.at(-1) === "call" && source.endsWith("( ");
      if (!openBrackets.pop() || !(afterOperand || isEmptyCall)) throw unexpected(sign);
      return emit(sign, true);
    }
    if (sign === "," && openBrackets.at(-1) !== "call") throw unclearComma();
    if (!afterOperand && sign !== "+" && sign !== "-") throw unexpected(sign);
    if (sign === "%" && !SECOND_OPERAND.test(rest) && !(afterSpace && SIGNED_OPERAND.test(rest))) {
      return emit(".percent", true);
    }
    emit(sign === "^" ? "**" : sign, false);
  };

  while (rest) {
    const afterSpace = take(/^\s+/) !== undefined;
    const number = (openBrackets.includes("call") ? undefined : take(GROUPED_NUMBER)) ?? take(NUMBER);
    if (number) {
      if (afterOperand) throw unexpected(number);
      // In brackets because jsep allows no `.percent` straight after digits.
      emit(`(${number.replaceAll(",", "")})`, true);
      continue;
    }
    const name = take(NAME);
    const sign = name ? undefined : take(SIGN);
    if (name) readName(name);
    else if (sign) readSign(sign, afterSpace);
    else throw unexpected([...rest][0] ?? "");
  }

  if (openBrackets.length > 0) {
    throw refuse({ en: "A bracket is opened but never closed.", zh: "有括号没有闭合。" });
  }
  if (!afterOperand) {
    throw refuse({
      en: "The expression ends where a number is expected. Write a whole one, such as (15 + 7) * 3.",
      zh: "算式不完整，末尾缺少数字。请写出完整的算式，例如 (15 + 7) * 3。",
    });
  }
  return source;
}
