import Decimal from "decimal.js";
import { overLimit, tooLarge } from "./refusals";

export const MAX_MAGNITUDE = 1000;
const SHOWN_DIGITS = 20;
/** Digits next to the rounding error that are never relied on. */
const GUARD_DIGITS = 3;
/** This many trailing zeros among the reliable digits are no accident: the true value is the short one. */
const TELLTALE_ZEROS = 12;

/** Holds every permitted integer exactly. */
export const Wide = Decimal.clone({ precision: 1100, minE: -2100, rounding: Decimal.ROUND_HALF_UP });
/** For series such as sin and log, which would take seconds at full width. */
export const Narrow = Wide.clone({ precision: 40 });

/** A number that knows how far it can be trusted, which is what tells sin(pi) from a small real result. */
export interface Quantity {
  value: Decimal;
  /** The power of ten of its rounding error. */
  noise: number;
}

export const EXACT = -Infinity;

/** log10 of the absolute value, also for numbers beyond the range of a float. */
export function magnitude(value: Decimal): number {
  if (value.isZero()) return -Infinity;
  return value.e + Math.log10(Math.abs(parseFloat(value.toExponential(14).replace(/e.*/, ""))));
}

/** The error left by computing `value` to `precision` digits. */
export function roundingNoise(value: Decimal, precision: number): number {
  return value.isZero() ? EXACT : value.e + 1 - precision;
}

function reliableDigits({ value, noise }: Quantity): number {
  return value.isZero() ? 0 : Math.floor(value.e + 1 - noise) - GUARD_DIGITS;
}

/** Checks the size of one step's result, and turns 0.999…9 back into the 1 that it stands for. */
export function settle(result: Decimal, ...noises: number[]): Quantity {
  if (!result.isFinite()) throw tooLarge();
  let value = new Wide(result);
  const noise = Math.max(EXACT, ...noises);
  if (noise !== EXACT) {
    const digits = reliableDigits({ value, noise });
    if (digits < 1) {
      if (noise > -TELLTALE_ZEROS) throw tooImprecise();
      return { value: new Wide(0), noise };
    }
    const rounded = value.toSignificantDigits(Math.min(digits, Wide.precision));
    if (rounded.precision() <= digits - TELLTALE_ZEROS) value = rounded;
  }
  if (value.e >= MAX_MAGNITUDE) throw tooLarge();
  return { value, noise };
}

function tooImprecise(): Error {
  return overLimit({
    en: `No digit of the result would be reliable: functions and constants are computed to ${Narrow.precision} digits. Simplify the expression.`,
    zh: `结果中没有可靠的数位：函数和常数只计算到 ${Narrow.precision} 位有效数字。请简化算式。`,
  });
}

export function format(quantity: Quantity): string {
  const { value, noise } = quantity;
  if (value.isZero() || value.e < -MAX_MAGNITUDE) return "0";
  if (noise === EXACT) return value.toFixed();
  const wholePartAndCents = value.e + 3;
  const digits = Math.min(reliableDigits(quantity), Math.max(SHOWN_DIGITS, wholePartAndCents));
  return value.toSignificantDigits(Math.max(1, digits)).toFixed();
}
