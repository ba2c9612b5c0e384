import jsep from "jsep";
import { add, divide, multiply, negate, power, remainder } from "./arithmetic";
import { CONSTANTS, FUNCTIONS, type MathFunction } from "./functions";
import { GROUP, toParserSource } from "./notation";
import { format, type Quantity, settle, Wide } from "./quantity";
import { overLimit, refuse, unexpected } from "./refusals";

const MAX_LENGTH = 1000;
const MAX_DEPTH = 64;

const HUNDRED = settle(new Wide(100));
const OPERATORS = new Map<string, (left: Quantity, right: Quantity) => Quantity>([
  ["+", add],
  ["-", (left, right) => add(left, negate(right))],
  ["*", multiply],
  ["/", divide],
  ["%", remainder],
]);

type Scope = ReadonlyMap<string, Quantity>;

/** Works out an arithmetic expression as a plain decimal string. It is parsed, never run as code. */
export function calculate(expression: string): string {
  return compile(expression, [])([]);
}

/** Parses once, for an expression that is worked out with many values of its variables. Their names are in lower case. */
export function compile(expression: string, variables: string[]): (values: string[]) => string {
  if (expression.length > MAX_LENGTH) {
    throw overLimit({
      en: `The expression has ${expression.length} characters; the limit is 1,000. Split it into steps.`,
      zh: `算式有 ${expression.length} 个字符，上限是 1,000 个。请分步计算。`,
    });
  }
  const tree = jsep(toParserSource(expression, variables));
  const scope = new Map(CONSTANTS);
  return (values) => {
    variables.forEach((name, index) => scope.set(name, settle(new Wide(values[index]!))));
    return format(evaluate(tree, scope, 0));
  };
}

/** `depth` counts brackets, calls and towers of powers; a flat chain of operators adds none. */
function evaluate(expression: jsep.Expression, scope: Scope, depth: number): Quantity {
  if (depth > MAX_DEPTH) {
    throw overLimit({
      en: `The expression is nested more than ${MAX_DEPTH} levels deep. Split it into steps.`,
      zh: `算式的嵌套超过了 ${MAX_DEPTH} 层。请分步计算。`,
    });
  }
  const node = expression as jsep.CoreExpression;
  switch (node.type) {
    case "Literal":
      return settle(new Wide(node.raw));
    case "Identifier":
      return lookUp(scope, node.name);
    case "MemberExpression":
      return divide(evaluate(node.object, scope, depth), HUNDRED);
    case "UnaryExpression":
      return applySign(node, evaluate(node.argument, scope, depth));
    case "BinaryExpression":
      if (node.operator === "**")
        return raise(node.left, evaluate(node.right, scope, depth + 1), scope, depth);
      return lookUp(OPERATORS, node.operator)(
        evaluate(node.left, scope, depth),
        evaluate(node.right, scope, depth),
      );
    case "CallExpression":
      return call(
        (node.callee as jsep.Identifier).name,
        node.arguments.map((argument) => evaluate(argument, scope, depth + 1)),
      );
    default:
      throw unexpected(node.type);
  }
}

function lookUp<Value>(table: ReadonlyMap<string, Value>, name: string): Value {
  const value = table.get(name);
  if (!value) throw unexpected(name);
  return value;
}

function applySign(node: jsep.UnaryExpression, operand: Quantity): Quantity {
  return node.operator === "-" ? negate(operand) : operand;
}

/** jsep binds a sign tighter than a power; in mathematics -2^2 is -(2^2). */
function raise(base: jsep.Expression, exponent: Quantity, scope: Scope, depth: number): Quantity {
  const node = base as jsep.CoreExpression;
  if (node.type === "UnaryExpression") return applySign(node, raise(node.argument, exponent, scope, depth));
  return power(evaluate(node, scope, depth), exponent);
}

function call(name: string, values: Quantity[]): Quantity {
  const [first, ...rest] = values;
  if (name === GROUP && first) return first;
  const target = lookUp(FUNCTIONS, name);
  if (!first || values.length > target.maxArguments) throw wrongArgumentCount(name, target, values.length);
  return target.apply(first, ...rest);
}

function wrongArgumentCount(name: string, { maxArguments }: MathFunction, given: number): Error {
  const expected =
    maxArguments === Infinity
      ? { en: "at least 1 argument", zh: "至少 1 个参数" }
      : maxArguments === 1
        ? { en: "1 argument", zh: " 1 个参数" }
        : { en: `1 to ${maxArguments} arguments`, zh: ` 1 到 ${maxArguments} 个参数` };
  return refuse({
    en: `${name} takes ${expected.en} but got ${given}. Inside a function every comma separates arguments.`,
    zh: `${name} 需要${expected.zh}，实际有 ${given} 个。函数内的逗号一律用于分隔参数。`,
  });
}
