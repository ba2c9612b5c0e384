// A schema in few words, for people.
import type { JsonSchema } from "@/lib/tools/registry";

export interface FieldLine {
  name: string;
  /** As TypeScript would write it. */
  type: string;
  isRequired: boolean;
  description: string;
}

function namesOf(schema: JsonSchema): string {
  const { properties = {}, required = [] } = schema;
  const names = Object.keys(properties).map((name) => (required.includes(name) ? name : `${name}?`));
  return names.length > 0 ? `{${names.join(", ")}}` : "object";
}

function choicesOf(schema: JsonSchema): string[] {
  const { anyOf = schema.oneOf, type, items, $ref } = schema;
  const values = "const" in schema ? [schema.const] : schema.enum;
  if (anyOf) return anyOf.flatMap(choicesOf);
  if (values) return values.map((value) => JSON.stringify(value));
  if ($ref?.startsWith("#/components/")) return [$ref.split("/").at(-1)!];
  return [type ?? "any"].flat().map((kind) => {
    if (kind !== "array") return kind === "object" ? namesOf(schema) : kind;
    const inner = choicesOf((items ?? {}) as JsonSchema);
    return inner.length > 1 ? `(${inner.join(" | ")})[]` : `${inner[0]}[]`;
  });
}

/** Of a choice between objects, those of the first. */
export function fieldsOf(schema: JsonSchema = {}): FieldLine[] {
  const { properties = {}, required = [] } = schema.anyOf?.[0] ?? schema;
  return Object.entries(properties as Record<string, JsonSchema | boolean>).map(([name, given]) => {
    const field = typeof given === "object" ? given : {};
    const preset = field.default === undefined ? "" : ` = ${JSON.stringify(field.default)}`;
    return {
      name,
      type: [...new Set(choicesOf(field))].join(" | ") + preset,
      isRequired: required.includes(name),
      description: field.description ?? "",
    };
  });
}
