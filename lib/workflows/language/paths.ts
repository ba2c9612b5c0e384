// Follows a reference: into a result when a run gets there, and into that result's schema when the workflow is saved.
import { type AppError, invalid } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import type { JsonSchema } from "@/lib/tools/registry";
import { type Reference, writeReference } from "./references";

const INDEX = /^\d+$/;

function unresolved(
  { text, root, path }: Reference,
  depth: number,
  has: string[] | "list" | number,
): AppError {
  const [parent, key] = [writeReference(root, path.slice(0, depth)), quote(path[depth]!)];
  const fields =
    Array.isArray(has) &&
    has
      .slice(0, 30)
      .map((name) => name.slice(0, 40))
      .join(", ");
  const why =
    typeof has === "number"
      ? { en: `${parent} has ${has} items, counted from 0`, zh: `${parent} 只有 ${has} 项（从 0 开始计数）` }
      : has === "list"
        ? {
            en: `${parent} is a list. Use .0 for its first item, .* for every item, or .length`,
            zh: `${parent} 是列表。用 .0 取第一项，.* 取每一项，或 .length 取数量`,
          }
        : {
            en: `${parent} has no field ${key}${fields ? `. It has: ${fields}` : ""}`,
            zh: `${parent} 没有字段 ${key}${fields ? `。可用字段：${fields}` : ""}`,
          };
  return invalid("steps", {
    en: `${quote(text)} cannot be found: ${why.en}.`,
    zh: `找不到 ${quote(text)}：${why.zh}。`,
  });
}

/** A field of nothing is nothing, so a task without an assignee has no assignee's name. */
export function valueAt(value: unknown, reference: Reference, depth = 0): unknown {
  const key = reference.path[depth];
  if (key === undefined || value === null || value === undefined) return value ?? null;
  const next = (inner: unknown) => valueAt(inner, reference, depth + 1);
  if (Array.isArray(value)) {
    if (key === "*") return reference.path.includes("*", depth + 1) ? value.flatMap(next) : value.map(next);
    if (key === "length" || (INDEX.test(key) && Number(key) < value.length))
      return next(value[key as "length"]);
    throw unresolved(reference, depth, INDEX.test(key) ? value.length : "list");
  }
  if (typeof value === "object" && Object.hasOwn(value, key))
    return next((value as Record<string, unknown>)[key]);
  throw unresolved(reference, depth, typeof value === "object" ? Object.keys(value) : []);
}

/** The one kind of value that a schema allows beside null, or an empty schema if that is not known. */
export function narrow(schema: JsonSchema | boolean | undefined): JsonSchema {
  if (typeof schema !== "object") return {};
  const kinds = (schema.anyOf ?? schema.oneOf)?.filter(({ type }) => type !== "null");
  if (kinds) return kinds.length === 1 ? narrow(kinds[0]) : {};
  const types = [schema.type ?? []].flat().filter((type) => type !== "null");
  return types.length === 1 ? { ...schema, type: types[0] } : {};
}

export function shapeAt(
  shape: JsonSchema | boolean | undefined,
  reference: Reference,
  depth = 0,
): JsonSchema {
  const [schema, key] = [narrow(shape), reference.path[depth]];
  if (key === undefined || !schema.type) return schema;
  const next = (inner: unknown) => shapeAt(inner as JsonSchema, reference, depth + 1);
  if (schema.type === "array") {
    if (key === "length") return next({ type: "number" });
    if (INDEX.test(key)) return next(schema.items);
    if (key !== "*") throw unresolved(reference, depth, "list");
    const each = next(schema.items);
    return reference.path.includes("*", depth + 1) ? each : { type: "array", items: each };
  }
  const { properties = {}, additionalProperties: others } = schema;
  if (Object.hasOwn(properties, key)) return next(properties[key]);
  if (schema.type === "object" && (others || (others !== false && Object.keys(properties).length === 0)))
    return next(others);
  throw unresolved(reference, depth, Object.keys(properties));
}
