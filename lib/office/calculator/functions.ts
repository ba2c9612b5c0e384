import Decimal from "decimal.js";
import { divide, exponential, logarithm, squareRoot } from "./arithmetic";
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
import { refuse } from "./refusals";

export interface MathFunction {
  maxArguments: number;
  apply: (first: Quantity, ...rest: Quantity[]) => Quantity;
}

/** decimal.js stores just enough of pi to reduce the largest permitted angle. */
const PI_DIGITS = 1024;
const PI = new Wide(Wide.clone({ precision: PI_DIGITS }).acos(-1));
const FULL_TURN = new Narrow(PI.times(2)).toSignificantDigits();
const TURNS_PER_RADIAN = new Wide(0.5).dividedBy(PI);
const LN_10 = logarithm({ value: new Wide(10), noise: EXACT });

export const CONSTANTS: ReadonlyMap<string, Quantity> = new Map([
  ["pi", { value: new Wide(PI.toSignificantDigits(Narrow.precision)), noise: 1 - Narrow.precision }],
  ["e", exponential({ value: new Wide(1), noise: EXACT })],
]);

/** The sine of `angle` plus `extraTurns`. Whole turns are dropped first, so a huge angle costs no more. */
function shiftedSine(angle: Quantity, extraTurns: number): Quantity {
  const turns = angle.value.times(TURNS_PER_RADIAN).plus(extraTurns);
  const reduced = FULL_TURN.times(turns.minus(turns.round()).toSignificantDigits(Narrow.precision));
  // sin(x) is x to within x³, which spares the series its slowest arguments.
  const result = magnitude(reduced) < -Narrow.precision ? reduced : reduced.sin();
  return settle(result, angle.noise, magnitude(turns) - PI_DIGITS, roundingNoise(reduced, Narrow.precision));
}

function sine(angle: Quantity): Quantity {
  return shiftedSine(angle, 0);
}

function cosine(angle: Quantity): Quantity {
  return shiftedSine(angle, 0.25);
}

function tangent(angle: Quantity): Quantity {
  const adjacent = cosine(angle);
  if (adjacent.value.isZero()) {
    throw refuse({
      en: "tan is undefined at odd multiples of pi/2.",
      zh: "tan 在 pi/2 的奇数倍处没有定义。",
    });
  }
  return divide(sine(angle), adjacent);
}

function roundTo({ value, noise }: Quantity, places: number, mode: Decimal.Rounding): Quantity {
  const rounded = value.toNearest(`1e${-places}`, mode);
  return settle(rounded, noise < -places ? EXACT : noise);
}

function round(quantity: Quantity, places?: Quantity): Quantity {
  if (places && (!places.value.isInteger() || places.value.abs().greaterThan(MAX_MAGNITUDE))) {
    throw refuse({
      en: `round needs a whole number of decimal places, at most ${MAX_MAGNITUDE}, as in round(2.567, 2).`,
      zh: `round 的小数位数必须是不超过 ${MAX_MAGNITUDE} 的整数，例如 round(2.567, 2)。`,
    });
  }
  return roundTo(quantity, places?.value.toNumber() ?? 0, Decimal.ROUND_HALF_UP);
}

function ofOne(apply: (argument: Quantity) => Quantity): MathFunction {
  return { maxArguments: 1, apply };
}

function extreme(direction: 1 | -1): MathFunction {
  return {
    maxArguments: Infinity,
    apply: (first, ...rest) =>
      rest.reduce((best, next) => (next.value.comparedTo(best.value) === direction ? next : best), first),
  };
}

export const FUNCTIONS: ReadonlyMap<string, MathFunction> = new Map([
  ["abs", ofOne(({ value, noise }) => ({ value: value.abs(), noise }))],
  ["round", { maxArguments: 2, apply: round }],
  ["min", extreme(-1)],
  ["max", extreme(1)],
  ["sqrt", ofOne(squareRoot)],
  ["sin", ofOne(sine)],
  ["cos", ofOne(cosine)],
  ["tan", ofOne(tangent)],
  ["log", ofOne(logarithm)],
  ["log10", ofOne((x) => divide(logarithm(x), LN_10))],
  ["exp", ofOne(exponential)],
  ["floor", ofOne((x) => roundTo(x, 0, Decimal.ROUND_FLOOR))],
  ["ceil", ofOne((x) => roundTo(x, 0, Decimal.ROUND_CEIL))],
]);
