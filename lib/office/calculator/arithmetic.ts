import type Decimal from "decimal.js";
import {
  EXACT,
  magnitude,
  MAX_MAGNITUDE,
  Narrow,
  type Quantity,
  roundingNoise,
  settle,
  Wide,
} from "./quantity";
import { divisionByZero, refuse, tooLarge } from "./refusals";

/** A result that nearly fills the working precision is taken to have been rounded. */
function wideNoise(value: Decimal): number {
  return value.precision() > Wide.precision - 50 ? roundingNoise(value, Wide.precision) : EXACT;
}

/** Rounds to the precision of the series, whose cost otherwise grows with the length of the argument. */
function narrow({ value, noise }: Quantity): Quantity {
  const rounded = new Narrow(value).toSignificantDigits();
  return {
    value: rounded,
    noise: rounded.equals(value) ? noise : Math.max(noise, roundingNoise(value, Narrow.precision)),
  };
}

export function negate({ value, noise }: Quantity): Quantity {
  return { value: value.negated(), noise };
}

export function add(a: Quantity, b: Quantity): Quantity {
  const sum = a.value.plus(b.value);
  const gap = a.value.isZero() || b.value.isZero() ? 0 : Math.abs(a.value.e - b.value.e);
  const lostAnOperand = gap >= Wide.precision;
  return settle(sum, a.noise, b.noise, lostAnOperand ? roundingNoise(sum, Wide.precision) : wideNoise(sum));
}

export function multiply(a: Quantity, b: Quantity): Quantity {
  const product = a.value.times(b.value);
  if (a.noise === EXACT && b.noise === EXACT) return settle(product, wideNoise(product));
  return settle(product, a.noise + magnitude(b.value), b.noise + magnitude(a.value), wideNoise(product));
}

export function divide(a: Quantity, b: Quantity): Quantity {
  if (b.value.isZero()) throw divisionByZero();
  const quotient = a.value.dividedBy(b.value);
  const divisor = magnitude(b.value);
  return settle(quotient, a.noise - divisor, b.noise + magnitude(quotient) - divisor, wideNoise(quotient));
}

/** Takes the sign of the dividend. */
export function remainder(a: Quantity, b: Quantity): Quantity {
  if (a.noise === EXACT && b.noise === EXACT && !b.value.isZero()) return settle(a.value.modulo(b.value));
  const quotient = divide(a, b);
  const whole = { value: quotient.value.truncated(), noise: EXACT };
  return add(a, negate(multiply(b, whole)));
}

export function squareRoot({ value, noise }: Quantity): Quantity {
  if (value.lessThan(0)) {
    throw refuse({ en: "A negative number has no real square root.", zh: "负数没有实数平方根。" });
  }
  if (value.isZero()) return settle(value, noise / 2);
  // Enough digits for the root of a long perfect square to come out whole.
  const precision = Narrow.precision + (noise === EXACT ? Math.ceil(value.precision() / 2) : 0);
  const root = Wide.clone({ precision }).sqrt(value.toSignificantDigits(2 * precision));
  if (noise === EXACT && Wide.mul(root, root).equals(value)) return settle(root);
  return settle(root, noise - magnitude(root), roundingNoise(root, precision));
}

export function exponential(power: Quantity): Quantity {
  const size = power.value.toNumber() / Math.LN10;
  if (size > MAX_MAGNITUDE + 1) throw tooLarge();
  if (size < Wide.minE) return settle(new Wide(0));
  const { value, noise } = narrow(power);
  const result = value.exp();
  return settle(result, noise + size, roundingNoise(result, Narrow.precision));
}

export function logarithm(argument: Quantity): Quantity {
  if (argument.value.lessThanOrEqualTo(0)) {
    throw refuse({ en: "A logarithm needs a number above zero.", zh: "对数的真数必须大于零。" });
  }
  const inherited = argument.noise - magnitude(argument.value);
  // Narrowing would turn a number this near to 1 into 1, and ln(1 + x) is x to within x².
  const excess = argument.value.minus(1);
  if (magnitude(excess) < -Narrow.precision / 2) return settle(excess, inherited, 2 * magnitude(excess));
  const { value, noise } = narrow(argument);
  const result = value.ln();
  return settle(result, noise - magnitude(value), roundingNoise(result, Narrow.precision));
}

/** Whether base^exponent can be had by multiplying, with every digit kept. */
function fitsExactly(base: Decimal, exponent: Decimal): boolean {
  const digitsPerFactor = magnitude(base) + base.decimalPlaces();
  return (
    exponent.isInteger() && exponent.abs().toNumber() * Math.max(digitsPerFactor, 0.3) <= MAX_MAGNITUDE + 1
  );
}

export function power(base: Quantity, exponent: Quantity): Quantity {
  if (exponent.value.isZero()) return settle(new Wide(1), exponent.noise);
  if (base.value.isZero()) {
    if (exponent.value.isNegative()) throw divisionByZero();
    return settle(base.value, base.noise * Math.min(1, exponent.value.toNumber() || 1));
  }
  if (exponent.value.equals(0.5)) return squareRoot(base);
  if (base.value.isNegative()) {
    if (!exponent.value.isInteger()) {
      throw refuse({
        en: "A negative number to a fractional power has no real value.",
        zh: "负数的分数次幂没有实数值。",
      });
    }
    const result = power(negate(base), exponent);
    return exponent.value.modulo(2).isZero() ? result : negate(result);
  }
  if (base.noise === EXACT && base.value.equals(1)) return base;
  if (!fitsExactly(base.value, exponent.value)) return exponential(multiply(exponent, logarithm(base)));

  const result = base.value.pow(exponent.value);
  const relativeNoise = base.noise - magnitude(base.value) + magnitude(exponent.value);
  return settle(result, magnitude(result) + Math.max(relativeNoise, exponent.noise), wideNoise(result));
}
