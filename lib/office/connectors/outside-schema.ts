import { z } from "zod";
import type { JsonSchema } from "@/lib/tools/registry";

const COMBINERS = ["$schema", "$id", "anyOf", "oneOf", "allOf", "not", "enum"];

/** The parts of a field that our own code reads. A field that gets them wrong is left open. */
const fieldSchema: z.ZodType<object> = z
  .looseObject({
    type: z.union([z.string(), z.array(z.string())]).optional(),
    enum: z.array(z.unknown()).optional(),
    anyOf: z.array(z.lazy(() => fieldSchema)).optional(),
  })
  .catch({});

const rootSchema = z.looseObject({
  properties: z.record(z.string(), fieldSchema).catch({}),
  required: z.array(z.string()).optional().catch(undefined),
});

/** OpenAI refuses the whole request for a list without `items`, or a choice at the root. That would end every chat. */
export function acceptableSchema(given: object): JsonSchema {
  const withItems: unknown = JSON.parse(JSON.stringify(given), (_key, value: JsonSchema | null) =>
    value && [value.type].flat().includes("array") ? { items: {}, ...value } : value,
  );
  const kept = Object.entries(rootSchema.parse(withItems)).filter(([key]) => !COMBINERS.includes(key));
  return { ...Object.fromEntries(kept), type: "object" };
}
