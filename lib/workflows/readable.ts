// A workflow with its conditions taken apart, so that a page can say them in words and edit them with controls.
import { parseCondition } from "./language/conditions";
import type { Definition, Step } from "./language/definition";

/** One comparison of a condition, as its controls hold it. */
export interface Test {
  /** To the test before it. */
  joiner: "and" | "or";
  isNegated: boolean;
  left: string;
  /** Empty asks whether there is anything. */
  sign: string;
  right: string;
}

export interface ReadableStep {
  step: Step;
  tests: Test[];
}

export type Readable = Omit<Definition, "steps"> & { steps: ReadableStep[] };

function testsOf(condition = ""): Test[] {
  return parseCondition(condition).flatMap((tests, group) =>
    tests.map(({ isNegated, left, sign = "", right }, index): Test => {
      const literal = right && "literal" in right ? right.literal : "";
      // Bare, these would be read as a reference, or as nothing.
      const plain = literal !== null && /^(\$|null$)/.test(literal) ? `"${literal}"` : String(literal);
      return {
        ...{ isNegated, left: left.text, sign: sign.replace(/^=+$/, "==").replace("!==", "!=") },
        joiner: group > 0 && index === 0 ? "or" : "and",
        right: right && "root" in right ? right.text : plain,
      };
    }),
  );
}

export function readable({ name, description, inputs, steps }: Definition): Readable {
  return { name, description, inputs, steps: steps.map((step) => ({ step, tests: testsOf(step.if) })) };
}
