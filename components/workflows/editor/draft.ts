// A workflow while it is edited. Each step is kept as it was written, and an edit replaces only the part that it names.
import type { Palette } from "@/lib/workflows/editor";
import type { Readable, ReadableStep, Test } from "@/lib/workflows/readable";
import type { Step } from "@/lib/workflows/language/definition";
import { mapStrings, PATH } from "@/lib/workflows/language/references";
import { withField } from "../../tools/form-values";

export interface DraftStep extends ReadableStep {
  /** Stays with the step when it moves. */
  key: number;
  /** What was filled in for the tools that it had before. */
  earlier?: Record<string, Step["input"]>;
}

export interface Draft extends Omit<Readable, "steps"> {
  /** The version that the editing began from. */
  version: number;
  steps: DraftStep[];
}

export const REFERENCE: RegExp = new RegExp(String.raw`^\$${PATH}$`, "u");

export function toDraft(workflow: Readable, version: number): Draft {
  return { ...workflow, version, steps: workflow.steps.map((step, key) => ({ ...step, key })) };
}

/** For save_workflow. */
export function toInput({ name, description, inputs, steps }: Draft): object {
  return { name, description, inputs, steps: steps.map(({ step }) => step) };
}

/** A name such as "step3" for what is added after those that have `taken`. */
export function freeName(stem: string, taken: (string | undefined)[]): string {
  let number = taken.length + 1;
  while (taken.includes(stem + number)) number++;
  return stem + number;
}

export function blankStep(steps: DraftStep[]): DraftStep {
  const key = Math.max(-1, ...steps.map((one) => one.key)) + 1;
  return {
    key,
    tests: [],
    step: {
      tool: "",
      input: {},
      as: freeName(
        "step",
        steps.map(({ step }) => step.as),
      ),
    },
  };
}

/** A step with these fields starts from the table, or the report, that the step before it made. */
export function carriedOver(before: Step | undefined, { tools }: Palette, fields: object): Step["input"] {
  if (!before?.as || before.for_each) return {};
  const made = tools.find(({ name }) => name === before.tool)?.result.fields ?? {};
  if ("dataset" in made && "dataset" in fields) return { dataset: `$${before.as}.dataset` };
  const isReport = before.tool.endsWith("_report") && "path" in made;
  return isReport && "attachments" in fields ? { attachments: `$${before.as}.path` } : {};
}

function writeOperand(text: string): string {
  if (REFERENCE.test(text) || /^(-?\d+(\.\d+)?|null|"[^"]*")$/.test(text)) return text;
  return !text.includes('"') ? `"${text}"` : !text.includes("'") ? `'${text}'` : `“${text}”`;
}

function writeTest({ joiner, isNegated, left, sign, right }: Test, index: number): string {
  const words = [index > 0 && joiner, isNegated && "not", left, sign, sign && writeOperand(right.trim())];
  return words.filter(Boolean).join(" ");
}

export function withTests(one: DraftStep, tests: Test[]): DraftStep {
  return { ...one, tests, step: withField(one.step, "if", tests.map(writeTest).join(" ") || undefined) };
}

/** Points the references to `from`, such as "found" or "inputs.period", at `to`. */
export function renameIn(steps: DraftStep[], from: string, to: string): DraftStep[] {
  const old = String.raw`\$${from.replaceAll(".", "\\.")}(?![\p{L}\p{N}_-])`;
  const [whole, inText] = [new RegExp(`^${old}`, "u"), new RegExp(String.raw`(?<=\{\{ ?)${old}`, "gu")];
  const rename = (text: string) => text.replace(REFERENCE.test(text) ? whole : inText, () => `$${to}`);
  return steps.map((one) => {
    const { input, for_each: list } = one.step;
    const step = { ...one.step, ...(mapStrings({ input, for_each: list }, rename) as Partial<Step>) };
    const isTested = one.tests.some(({ left, right }) => whole.test(left) || whole.test(right));
    const tests = one.tests.map((test) => ({ ...test, left: rename(test.left), right: rename(test.right) }));
    return isTested ? withTests({ ...one, step }, tests) : { ...one, step };
  });
}
