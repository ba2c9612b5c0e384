import { storable, validate } from "@/lib/platform/validate";
import type { Tool } from "./define";
import { type JsonSchema, jsonSchemaOf } from "./registry";

export function typesOf(schema: JsonSchema): string[] {
  return schema.anyOf?.flatMap(typesOf) ?? [schema.type ?? []].flat();
}

function storableItems(list: unknown[]): unknown[] {
  return list.map((item) => (typeof item === "string" ? storable(item) : item));
}

function parseJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return Array.isArray(value) ? storableItems(value) : value;
  } catch {
    return storable(text);
  }
}

/** Undoes only the quoting that models, forms and command lines add, and only where the schema asks for it. */
function unquote(value: unknown, schema: JsonSchema): unknown {
  if (Array.isArray(value)) return storableItems(value);
  if (typeof value !== "string") return value;
  const types = typesOf(schema);
  const word = value.trim().toLowerCase();
  if (types.includes("array") && word.startsWith("[")) return parseJson(value);
  if (types.includes("object") && word.startsWith("{")) return parseJson(value);
  if (schema.enum?.includes(word)) return word;
  if (types.includes("string")) return storable(value);
  if (types.includes("boolean") && /^(true|false)$/.test(word)) return word === "true";
  if (types.includes("array")) return [storable(value)];
  const wantsNumber = types.includes("number") || types.includes("integer");
  return wantsNumber && /^-?\d+(\.\d+)?$/.test(word) ? Number(word) : value;
}

/** A model fills fields that it means to leave out, so from a model no filler ever clears a field. */
function meansAbsent(value: unknown, schema: JsonSchema, fromModel: boolean): boolean {
  const isZeroFiller = value === 0 && Number(schema.minimum) > 0;
  if (fromModel) return value === null || value === "" || value === "null" || isZeroFiller;
  return (value === null || value === "") && !typesOf(schema).includes("null");
}

/** The input without its fillers and quoting, ready to be validated. */
export function tidyInput(tool: Tool, input: unknown, fromModel = false): unknown {
  if (!input || typeof input !== "object" || Array.isArray(input)) return input;
  const { properties = {}, required = [] } = jsonSchemaOf(tool.input);
  const entries = Object.entries(input).flatMap(([key, value]: [string, unknown]) => {
    if (!Object.hasOwn(properties, key)) return [[key, value]];
    const schema = properties[key] as JsonSchema;
    if (value === undefined) return [];
    const isAbsent = !required.includes(key) && meansAbsent(value, schema, fromModel);
    return isAbsent ? [] : [[key, unquote(value, schema)]];
  });
  return Object.fromEntries(entries);
}

export function parseInput(tool: Tool, input: unknown, fromModel = false): Record<string, unknown> {
  return validate(tool.input, tidyInput(tool, input, fromModel));
}
