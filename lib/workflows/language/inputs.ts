// The values that a run is started with.
import { z } from "zod";
import { findFile } from "@/lib/office/files/open-file";
import { findPerson } from "@/lib/office/people/directory";
import { resolveDate } from "@/lib/platform/dates/resolve";
import { AppError, invalid, isAppError } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import { validate } from "@/lib/platform/validate";
import type { ToolContext } from "@/lib/tools/define";
import type { DeclaredInput, Definition } from "./definition";

const fromText = (schema: z.ZodType, read: (text: string) => unknown) =>
  z.preprocess((value) => (typeof value === "string" ? read(value.trim()) : value), schema);
const text = z.preprocess((value) => (typeof value === "number" ? String(value) : value), z.string());

/** Forms and command lines give everything as text. */
const TYPES: Record<DeclaredInput["type"], z.ZodType> = {
  ...{ text, date: text, person: text, file: text, any: z.unknown() },
  number: fromText(z.number(), (typed) => (/^-?\d+(\.\d+)?$/.test(typed) ? Number(typed) : typed)),
  boolean: fromText(z.boolean(), (typed) => (/^(true|false)$/i.test(typed) ? /^t/i.test(typed) : typed)),
  list: fromText(z.array(z.unknown()), (typed) =>
    typed
      .split(typed.includes("\n") ? "\n" : /[,，、]/)
      .map((item) => item.trim())
      .filter(Boolean),
  ),
};

export function typed({ name, type }: DeclaredInput, value: unknown): unknown {
  return validate(z.object({ [name]: TYPES[type] }), { [name]: value })[name];
}

/** A date or a name stays in the user's words, for each step to read. It is tried now, so that a slip costs no half-done run. */
async function assertFound(
  { type, name }: DeclaredInput,
  value: string,
  context: ToolContext,
): Promise<void> {
  if (type === "date") resolveDate(value, { ...context.user, now: context.now }, name);
  if (type === "person") await findPerson(context, value, name);
  if (type === "file") await findFile(context, value, name);
}

/** Refuses a name that the workflow does not take, and the lack of one that it needs. */
export function checkInputNames(
  { name: workflow, inputs }: Definition,
  given: Record<string, unknown>,
): void {
  const names = inputs.map(({ name }) => name);
  const stray = Object.keys(given).find((name) => !names.includes(name));
  if (stray !== undefined && inputs.some(({ type }) => type !== "any")) {
    throw invalid("inputs", {
      en: `${quote(workflow)} has no input ${quote(stray)}. Its inputs are: ${names.join(", ")}.`,
      zh: `${quote(workflow)} 没有输入项 ${quote(stray)}。可用输入项：${names.join("、")}。`,
    });
  }
  const missing = inputs.find((input) => !input.optional && valueFor(input, given) === null);
  if (!missing) return;
  throw invalid("inputs", {
    en: `${quote(workflow)} needs the input ${quote(missing.name)}, and cannot start without it. Give it in inputs.`,
    zh: `${quote(workflow)} 需要输入项 ${quote(missing.name)}，缺少它就无法开始。请填写。`,
  });
}

function valueFor(input: DeclaredInput, given: Record<string, unknown>): unknown {
  const own = Object.hasOwn(given, input.name) ? given[input.name] : undefined;
  return (own === "" && input.type !== "any" ? undefined : own) ?? input.default ?? null;
}

export async function readInputs(
  definition: Definition,
  given: Record<string, unknown>,
  context: ToolContext,
): Promise<Record<string, unknown>> {
  checkInputNames(definition, given);
  const values: [string, unknown][] = [];
  for (const input of definition.inputs) {
    const value = valueFor(input, given);
    try {
      values.push([input.name, value === null ? null : typed(input, value)]);
      if (value !== null) await assertFound(input, String(value), context);
    } catch (error) {
      throw isAppError(error) ? new AppError(error.code, error.text, { field: "inputs" }) : error;
    }
  }
  // A workflow that declares none may hand on `$inputs` whole.
  return { ...given, ...Object.fromEntries(values) };
}
