import type { JsonSchema } from "@/lib/tools/registry";

/** A schema's references start from its own root, so they must follow when it is put inside another document. */
export function moveRefs(schema: JsonSchema, move: (ref: string) => string): JsonSchema {
  return JSON.parse(JSON.stringify(schema), (key, value: unknown) =>
    key === "$ref" && typeof value === "string" && value.startsWith("#") ? move(value) : value,
  ) as JsonSchema;
}
