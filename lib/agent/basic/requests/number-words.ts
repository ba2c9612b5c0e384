import Decimal from "decimal.js";
import { everywhere, fragment, pattern } from "./patterns";

const BELOW_TWENTY =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety";

const DIGITS = new Map<string, number>([
  ...BELOW_TWENTY.split(" ").map((word, value) => [word, value] as const),
  ...TENS.split(" ").map((word, position) => [word, 20 + 10 * position] as const),
  ...[..."零一二三四五六七八九"].map((word, value) => [word, value] as const),
  ["两", 2],
  ["兩", 2],
  ["〇", 0],
]);
const SCALES = new Map(
  Object.entries({
    hundred: 100,
    thousand: 1e3,
    k: 1e3,
    million: 1e6,
    billion: 1e9,
    十: 10,
    百: 100,
    千: 1e3,
    万: 1e4,
    亿: 1e8,
    萬: 1e4,
    億: 1e8,
  }),
);

const FIGURE = fragment`(?<![\d.]|\d,)\d{1,30}(?:,\d{3}){0,10}(?:\.\d{1,30})?`;
const DIGIT_EN = fragment`(?:${`${BELOW_TWENTY} ${TENS}`.replaceAll(" ", "|")})\b`;
const SCALE_EN = fragment`(?:hundred|thousand|million|billion)\b`;
const NUMBER_EN = everywhere(pattern`
  (?:\b${DIGIT_EN}|(?:\ba |${FIGURE} )${SCALE_EN}|${FIGURE}k\b)(?:(?:[\s\-]|(?<=${SCALE_EN}) and )(?:${DIGIT_EN}|${SCALE_EN}))*
  (?: point(?: ${DIGIT_EN})+)?`);
const DIGIT_ZH = fragment`[零〇一二两三四五六七八九]`;
const NUMBER_ZH = everywhere(pattern`
  (?:${DIGIT_ZH}|十|${FIGURE}[百千万亿])(?:${DIGIT_ZH}|[十百千万亿]|\d(?=[百千])){0,30}(?:点${DIGIT_ZH}+[万亿]?)?`);

function valueOf(word: string): Decimal {
  return new Decimal(DIGITS.get(word) ?? (word === "a" ? 1 : word.replaceAll(",", "")));
}

/** Each scale multiplies the smaller parts before it: "two hundred five thousand" is (200 + 5) × 1000. */
function wholeNumber(words: string[]): Decimal {
  const parts: { value: Decimal; scale: number }[] = [];
  for (const word of words) {
    const scale = SCALES.get(word);
    if (!scale) {
      parts.push({ value: valueOf(word), scale: 1 });
      continue;
    }
    const smaller = parts.splice(parts.findLastIndex((part) => part.scale >= scale) + 1);
    const count = smaller.length > 0 ? Decimal.sum(...smaller.map(({ value }) => value)) : new Decimal(1);
    parts.push({ value: count.times(scale), scale });
  }
  return Decimal.sum(0, ...parts.map(({ value }) => value));
}

function digitsOf(words: string[]): string {
  return words.map((word) => DIGITS.get(word)).join("");
}

function readEnglish(phrase: string): string {
  const [whole = [], fraction] = phrase
    .split("point")
    .map((part) => [...(part.match(/[\d,.]+|(?!and\b)\b[a-z]+|k/g) ?? [])]);
  const values = whole.map((word) => DIGITS.get(word));
  // "two fifty" may be 250 or 2.50; only "fifty two" is a sum.
  const isUnclear = values.some(
    (value, at) =>
      value !== undefined && values[at + 1] !== undefined && (value < 20 || (values[at + 1] ?? 0) > 9),
  );
  if (isUnclear) return phrase;
  return wholeNumber(whole).toFixed() + (fraction ? `.${digitsOf(fraction)}` : "");
}

function readChinese(phrase: string): string {
  const [whole = [], fraction] = phrase.split(/[点點]/).map((part) => [...(part.match(/[\d,.]+|./gu) ?? [])]);
  if (fraction) {
    const scale = SCALES.get(fraction.at(-1) ?? "");
    const digits = digitsOf(scale ? fraction.slice(0, -1) : fraction);
    return new Decimal(`${readChinese(whole.join(""))}.${digits}`).times(scale ?? 1).toFixed();
  }
  if (whole.every((word) => DIGITS.has(word))) return digitsOf(whole);
  // 一万五 is 15,000: a last digit counts in the unit below the one before it.
  const [unit = "", last = ""] = whole.slice(-2);
  const implied = DIGITS.has(last) ? valueOf(last).times((SCALES.get(unit) ?? 10) / 10 - 1) : 0;
  return wholeNumber(whole).plus(implied).toFixed();
}

/** Writes the numbers of a lower-case text in digits. */
export function toDigits(text: string): string {
  return text.replace(NUMBER_EN, readEnglish).replace(NUMBER_ZH, readChinese);
}
