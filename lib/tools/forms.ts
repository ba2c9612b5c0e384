import type { User } from "@/lib/platform/auth/user";
import type { Choice } from "./define";
import type { Ledger } from "./ledger/ledger";
import { type JsonSchema, jsonSchemaOf } from "./registry";

export interface FieldSpec {
  name: string;
  /** A field without one is labelled by its name. */
  label?: string;
  hint?: string;
  /** A group is an object with known fields, rows are a list of those, and pairs are an object with any. */
  kind: "text" | "long" | "number" | "switch" | "select" | "list" | "group" | "rows" | "pairs" | "json";
  required: boolean;
  rare?: true;
  isDate?: boolean;
  /** For a list: whether its items are numbers, and whether a single one may stand by itself. */
  items?: { areNumbers: boolean; mayBeOne: boolean };
  /** The schema's own values, which the page translates. */
  values?: string[];
  choices?: Choice[];
  /** Those of a group or a row. For pairs, the one that each value is. */
  fields?: FieldSpec[];
}

export interface FormSpec {
  tool: string;
  title: string;
  fields: FieldSpec[];
}

type Schema = JsonSchema | boolean | undefined;

/** Each kind of value that a schema allows, beside null. */
function optionsOf(schema: Schema): JsonSchema[] {
  if (typeof schema !== "object") return [{}];
  const options = (schema.anyOf ?? schema.oneOf)?.flatMap(optionsOf);
  const each = options ?? [schema.type].flat().map((type) => ({ ...schema, type }));
  return each.filter(({ type }) => type !== "null");
}

const isNumber = ({ type }: JsonSchema) => type === "number" || type === "integer";
const isScalar = (schema: JsonSchema) => schema.type === "string" || isNumber(schema);
const wordsOf = ({ enum: values }: JsonSchema) =>
  values?.every((value) => typeof value === "string") ? values : undefined;

type Control = Pick<FieldSpec, "kind" | "items" | "values" | "fields">;

function listControl(list: JsonSchema, mayBeOne: boolean): Control {
  const options = optionsOf(list.items as Schema);
  const [item = {}] = options;
  const fields = options.length === 1 ? fieldsOf(item) : [];
  if (fields.length > 0) return { kind: "rows", fields };
  if (!options.every(isScalar)) return { kind: "json" };
  return { kind: "list", values: wordsOf(item), items: { areNumbers: options.every(isNumber), mayBeOne } };
}

function controlOf(schema: Schema): Control {
  const options = optionsOf(schema);
  const list = options.find(({ type }) => type === "array");
  const hasText = options.some(({ type }) => type === "string");
  // Where a number may stand too, "1,000" is one value and not two.
  if (list && !options.some(isNumber)) return listControl(list, hasText);
  const [only = {}] = options;
  if (options.length > 1) return { kind: hasText ? "text" : "json" };
  if (wordsOf(only)) return { kind: "select", values: wordsOf(only) };
  if (only.type === "boolean") return { kind: "switch" };
  if (isScalar(only)) return { kind: hasText ? "text" : "number" };
  if (only.type !== "object") return { kind: "json" };
  const fields = fieldsOf(only);
  if (fields.length > 0) return { kind: "group", fields };
  return {
    kind: "pairs",
    fields: [{ name: "value", required: false, ...controlOf(only.additionalProperties) }],
  };
}

function fieldsOf({ properties = {}, required = [] }: JsonSchema): FieldSpec[] {
  return Object.entries(properties).map(([name, schema]) => {
    const control = controlOf(schema);
    const isLong = control.kind === "text" && /^(text|content|body)$/.test(name);
    return { name, required: required.includes(name), ...control, ...(isLong && { kind: "long" }) };
  });
}

/** A tool's form, made from its schema, with every field of its input. `without` names one that the page knows already. */
export async function describeForm(
  { platform, registry }: Ledger,
  user: User,
  name: string,
  without?: string,
): Promise<FormSpec> {
  const tool = registry.require(name, user);
  const signal = AbortSignal.timeout(registry.policy(tool).timeoutMs);
  const context = { user, db: platform.db, now: platform.now(), config: platform.settings.current, signal };
  const all = fieldsOf(jsonSchemaOf(tool.input)).filter(({ name }) => name !== without);
  const labelled = Object.entries(tool.form).flatMap(([name, field]) =>
    all
      .filter((spec) => spec.name === name)
      .map(async (spec): Promise<FieldSpec> => ({
        ...spec,
        label: field![user.locale],
        kind: field!.only ? "select" : field!.long ? "long" : spec.kind === "long" ? "text" : spec.kind,
        hint: field!.hint,
        rare: field!.rare,
        choices: await field!.choices?.(context),
      })),
  );
  const others = all
    .filter(({ name }) => !Object.hasOwn(tool.form, name))
    .map((spec): FieldSpec => (spec.required ? spec : { ...spec, rare: true }));
  return {
    tool: name,
    title: tool.title[user.locale],
    fields: [...(await Promise.all(labelled)), ...others],
  };
}
