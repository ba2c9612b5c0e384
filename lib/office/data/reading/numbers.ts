// Numbers as people and programs write them.
import Decimal from "decimal.js";
import type { Raw } from "./grid";

export type DecimalMark = "point" | "comma";

/** Its value if the decimal mark is a point, and if it is a comma. "1,234" has both, and "12,5" only one. */
export interface Figure extends Record<DecimalMark, string | null> {
  unit: string;
}

const PLAIN = /^-?(?:0|[1-9]\d{0,29})(?:\.\d{1,2}|\.\d{4,30})?$/;
const CURRENCY = String.raw`(?:US|HK|NT|AU?|CA?|NZ|S|R|JP|CN)?\p{Sc}|USD|EUR|GBP|JPY|CNY|RMB|CHF|CAD|AUD|NZD|HKD|SGD|TWD|KRW|INR|SEK|NOK|DKK|PLN|CZK|BRL|MXN|RUB|ZAR|AED|THB|kr\.?|zł|Kč|Fr\.|Rs\.?|人民币|[美欧日港]元|港币|英镑|元|块`;
const MEASURE = String.raw`[kKmµ]?g|lbs?|oz|t|[kcm]?m[23]?|mi|m?[lL]|hrs?|h|hours?|mins?|m?s|days?|pcs|units?|kWh?|[KMGT]B|°[CF]|[个件台人次吨箱天米斤克份套张]|公斤|千克|公里|小时|分钟`;
const UNIT = new RegExp(String.raw`^(?:${CURRENCY}|${MEASURE}|%)$`, "u");
const FIGURE = new RegExp(
  String.raw`^(?<open>\()?(?<sign>[-+])? ?(?<before>${CURRENCY})? ?(?<inner>[-+(])? ?(?<digits>[.,]?\d(?:[\d.,' ]*\d)?)(?:[.,]-{1,2}|\.)?(?:[eE](?<exponent>[-+]?\d{1,2}))?(?<early>\))? ?(?<scale>万亿|千万|百万|[万亿千])?(?<after>${CURRENCY}|${MEASURE}|%)?(?<close>[-)])?$`,
  "u",
);
const grouped = (group: string, mark: string) =>
  new RegExp(
    String.raw`^(\d*|[1-9]\d{0,2}(?:[${group}]\d{3})+|[1-9]\d{0,2}(?:[ ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}(?!,))(?:[${mark}](\d+))?$`,
  );
const DIGITS: Record<DecimalMark, RegExp> = { point: grouped(",", "."), comma: grouped(".", ",") };
const POWERS: Record<string, number> = { 千: 3, 万: 4, 百万: 6, 千万: 7, 亿: 8, 万亿: 12 };
const SAME_UNITS = [
  ["$", "US$", "USD", "美元"],
  ["€", "EUR", "欧元"],
  ["£", "GBP", "英镑"],
  ["¥", "CN¥", "CNY", "RMB", "人民币", "元", "块"],
];
const NO_VALUE =
  /^(?:n\/?a|n\.a\.?|nan|null|none|nil|tbd|[-–—－/?？.…]+|[-+]?(?:inf|infinity|∞)|#[a-z/0]+[!?]?|#+|\\N|无|暂无|空|未知|\p{Sc} ?-)$/iu;

/** A cell such as N/A or #DIV/0!, which says that it has no value. */
export function meansEmpty(cell: Raw): boolean {
  return typeof cell === "string" && NO_VALUE.test(cell);
}

export function isUnit(text: string): boolean {
  return UNIT.test(text.normalize("NFKC").replace(/^[万千亿](?=.)/, ""));
}

/** "$" for "USD", so that the two are not taken for different currencies. */
export function usualUnit(unit: string): string {
  return SAME_UNITS.find((names) => names.includes(unit))?.[0] ?? unit;
}

function valueOf(digits: string, mark: DecimalMark, sign: string, power: number): string | null {
  const [, whole, fraction = "0"] = DIGITS[mark].exec(digits) ?? [];
  if (whole === undefined || (mark === "comma" && whole.includes(","))) return null;
  return new Decimal(`${sign}${whole.replace(/\D/g, "")}.${fraction}e${power}`)
    .toFixed()
    .replace(/^-0$/, "0");
}

export function readFigure(cell: Raw): Figure | null {
  if (typeof cell === "number") {
    const value = Math.abs(cell) < 1e99 ? new Decimal(cell).toDecimalPlaces(99).toFixed() : null;
    return value === null ? null : { point: value, comma: value, unit: "" };
  }
  if (PLAIN.test(cell)) {
    const hasPoint = cell.includes(".");
    const value = hasPoint && cell.endsWith("0") ? cell.replace(/\.?0+$/, "") : cell;
    const point = value === "-0" ? "0" : value;
    return { point, comma: hasPoint ? null : point, unit: "" };
  }
  if (cell.length > 60) return null;
  const text = cell.normalize("NFKC").replace(/[−–—]/g, "-").replace(/[’`]/g, "'").replace(/\s+/g, " ");
  const parts = FIGURE.exec(text)?.groups;
  if (!parts) return null;
  const { open, sign, before, inner, digits, exponent, early, scale, after, close } = parts;
  const marks = [open, sign, inner, early, close].join("");
  if (!["", "+", "-", "()"].includes(marks) || (before && after && usualUnit(before) !== usualUnit(after)))
    return null;
  const power = Number(exponent ?? 0) + (POWERS[scale ?? ""] ?? 0) - (after === "%" ? 2 : 0);
  const [point = null, comma = null] = (["point", "comma"] as const).map((mark) =>
    // Nobody groups thousands before an exponent.
    exponent && digits!.includes(mark === "point" ? "," : ".")
      ? null
      : valueOf(digits!, mark, /[-(]/.test(marks) ? "-" : "", power),
  );
  return point === null && comma === null ? null : { point, comma, unit: before ?? after ?? "" };
}

export function valueBy(figure: Figure, mark: DecimalMark): string {
  return figure[mark] ?? figure.point ?? figure.comma!;
}
