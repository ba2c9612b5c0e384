import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { calculate } from "@/lib/office/calculator/calculate";
import { type AppError, isAppError } from "@/lib/platform/errors";

const SEEDED = { seed: 1, numRuns: 300 };

function refusalOf(expression: string): AppError {
  try {
    calculate(expression);
  } catch (error) {
    if (isAppError(error)) return error;
    throw error;
  }
  throw new Error(`${expression} was not refused`);
}

const RESULTS: Record<string, Record<string, string>> = {
  decimals: {
    "0.1+0.2": "0.3",
    "(15 + 7) * 3": "66",
    "1/3": "0.33333333333333333333",
    "1/3*3": "1",
    "1/3*3-1": "0",
    "0*-1": "0",
    "1.5e3": "1500",
    "1E-7": "0.0000001",
    ".5+5.": "5.5",
    "9007199254740993+0": "9007199254740993",
    "10**30/3": "333333333333333333333333333333.33",
  },
  powers: {
    "2**200": String(2n ** 200n),
    "2**200/3*3": String(2n ** 200n),
    "2^3321": String(2n ** 3321n),
    "2^3^2": "512",
    "-2^2": "-4",
    "(-2)^2": "4",
    "(-2)^3": "-8",
    "2^-1": "0.5",
    "2^-1^2": "0.5",
    "2*3^2": "18",
    "8^(1/3)": "2",
    "2²": "4",
    "10⁻²": "0.01",
    "0.1**1e9": "0",
    "(-1)^1e999": "1",
    "(1+1e-50)^1e50": "2.7182818284590452354",
  },
  "percent and remainder": {
    "10 % 3": "1",
    "10%3": "1",
    "10 % -3": "1",
    "-10 % 3": "-1",
    "5.5 % 2": "1.5",
    "200*15%": "30",
    "50% + 1": "1.5",
    "50%-1": "-0.5",
    "15% of 200": "30",
    "(10+5)%": "0.15",
    "100*(1+10%)^2": "121",
    "200/50%": "400",
  },
  notation: {
    "（１５＋７）＊３": "66",
    "6×7÷2−1": "20",
    "[1+{2*【3】}]": "7",
    "1+1=": "2",
    "1+1＝？": "2",
    "1,234.5*2": "2469",
    "(1,000,000)/4": "250000",
    "max(1,234)": "234",
    "2(3+4)": "14",
    "1½+1": "2.5",
    "√16": "4",
    "SQRT(9)": "3",
  },
  functions: {
    "sqrt(2)": "1.4142135623730950488",
    "sqrt(2)^2": "2",
    "sqrt(3^600)": String(3n ** 300n),
    "sin(pi)": "0",
    "sin(π/6)": "0.5",
    "cos(PI)": "-1",
    "cos(pi/2)": "0",
    "tan(pi/4)": "1",
    "sin(1)": "0.84147098480789650665",
    "sin(1e-60)*1e60": "1",
    "sin(1e22)": "-0.85220084976718880177",
    "log(e)": "1",
    "log(1)": "0",
    "log10(1000)": "3",
    "exp(1)": "2.7182818284590452354",
    "exp(-1e9)": "0",
    "round(2.5)": "3",
    "round(-2.5)": "-3",
    "round(1.005, 2)": "1.01",
    "round(1250, -2)": "1300",
    "round(-0.2)": "0",
    "floor(1/3*3)": "1",
    "floor(-1.5)": "-2",
    "ceil(sqrt(2)^2)": "2",
    "abs(-3)": "3",
    "min(3, 1, 2)": "1",
  },
};

describe.each(Object.entries(RESULTS))("%s", (_, cases) => {
  test.each(Object.entries(cases))("%s", (expression, result) => {
    expect(calculate(expression)).toBe(result);
  });
});

test("a flat sum is not nesting, and 64 levels are allowed", () => {
  expect(calculate(Array(200).fill("1").join("+"))).toBe("200");
  expect(calculate(`${"(".repeat(64)}1${")".repeat(64)}`)).toBe("1");
});

test.each([
  ["", /number is expected/],
  ["1 +", /number is expected/],
  ["(1", /never closed/],
  ["1)", /unexpected/],
  ["()", /unexpected/],
  ["1 2", /unexpected/],
  ["1;2", /unexpected/],
  ["1.2.3", /unexpected/],
  ["1 == 1", /unexpected/],
  ["①+1", /unexpected/],
  ["1/0", /zero/],
  ["1%0", /zero/],
  ["0^-1", /zero/],
  ["1/sin(pi)", /zero/],
  ["sqrt(-1)", /negative/],
  ["(-8)^0.3", /negative/],
  ["log(0)", /above zero/],
  ["tan(pi/2)", /undefined/],
  ["foo(1)", /valid names are abs, round/],
  ["constructor", /Unknown name/],
  ["group(1)", /Unknown name/],
  ["pi.percent", /unexpected/],
  ["'1'", /unexpected/],
  ["sqrt", /brackets/],
  ["sqrt()", /1 argument but got 0/],
  ["sqrt(1,000)", /1 argument but got 2/],
  ["1,5 + 1", /comma/],
  ["round(1, 0.5)", /whole number/],
])("%j is invalid", (expression, cause) => {
  const error = refusalOf(expression);
  expect(error).toMatchObject({ code: "VALIDATION_ERROR", field: "expression" });
  expect(error.text.en).toMatch(cause);
  expect(error.text.zh).toMatch(/\p{Script=Han}/u);
});

test.each([
  "9**9**9",
  "exp(1e9)",
  "10^1000",
  "1e1000",
  "1e999*10/10",
  "0.1^-1e9",
  "1e99999999999999999999",
  "sin(exp(2000))",
  `${"(".repeat(65)}1${")".repeat(65)}`,
  `${"1^".repeat(70)}1`,
  `${"1+".repeat(500)}1`,
])("limit %# is enforced", (expression) => {
  expect(refusalOf(expression)).toMatchObject({ code: "LIMIT_EXCEEDED", field: "expression" });
});

test("integer arithmetic agrees with BigInt", () => {
  const integer = fc.bigInt({ min: -(10n ** 200n), max: 10n ** 200n });
  const divisor = fc.bigInt({ min: 1n, max: 10n ** 100n });
  fc.assert(
    fc.property(integer, integer, divisor, (a, b, c) => {
      expect(calculate(`${a} * ${b} - ${a} % ${c}`)).toBe(String(a * b - (a % c)));
      expect(calculate(`${a} / ${c} * ${c}`)).toBe(String(a));
    }),
    SEEDED,
  );
});

test("any expression gives a plain decimal or a refusal", () => {
  const operand = fc.constantFrom(
    "0",
    "1",
    "-7",
    "0.3",
    "1e999",
    "1e-999",
    "pi",
    "e",
    "(1/3)",
    "sin(pi)",
    "5%",
  );
  const name = fc.constantFrom("", "-", "sqrt", "sin", "cos", "tan", "log", "exp", "floor", "round");
  const { expression } = fc.letrec<{ expression: string }>((tie) => ({
    expression: fc.oneof(
      { maxDepth: 4 },
      operand,
      fc
        .tuple(name, tie("expression"), fc.constantFrom(..."+-*/%^,"), tie("expression"))
        .map(([call, left, sign, right]) => `${call}(${left} ${sign} ${right})`),
    ),
  }));
  fc.assert(
    fc.property(fc.oneof(expression, fc.string({ unit: fc.constantFrom(..."12.e+-*%^(), ") })), (text) => {
      let result: string;
      try {
        result = calculate(text);
      } catch (error) {
        return isAppError(error);
      }
      return /^-?\d+(\.\d*[1-9])?$/.test(result) && result !== "-0";
    }),
    { ...SEEDED, numRuns: 3000 },
  );
});
