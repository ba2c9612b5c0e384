import { z } from "zod";
import { MCP_PREFIX } from "@/lib/platform/config/connectors";
import { invalid } from "@/lib/platform/errors";
import { validate } from "@/lib/platform/validate";
import { describedBy } from "@/lib/tools/registry";
import type { PluginDefinition } from "@/plugin";
import { expected } from "../forms";
import { acceptableSchema } from "../outside-schema";
import type { Input } from "../outside-tool";

const words = z.string().trim().min(1).max(100);
const fields = z.record(z.string(), z.unknown());

/** The declaration that authors use must name the same fields, with the same types. */
type Shape = {
  [Field in keyof PluginDefinition]-?: z.ZodType<PluginDefinition[Field], PluginDefinition[Field]>;
};

const definitionSchema = z.strictObject({
  name: z
    .string()
    .refine(
      (name) => /^[a-z][a-z\d_]{1,63}$/.test(name) && !name.startsWith(MCP_PREFIX),
      expected(
        `2 to 64 lower-case letters, digits or underscores, not starting with ${MCP_PREFIX}`,
        ` 2 至 64 个小写字母、数字或下划线，且不以 ${MCP_PREFIX} 开头`,
      ),
    ),
  description: z.string().trim().min(1).max(2000),
  title: z.union([words, z.strictObject({ en: words, zh: words })]).optional(),
  input: z
    .object({
      type: z.literal("object").optional(),
      properties: z.record(z.string(), fields),
      required: z.array(z.string()).optional(),
    })
    .optional(),
  examples: z.array(fields).max(10).optional(),
  readOnly: z.boolean().optional(),
  timeoutSeconds: z.number().positive().max(3600).optional(),
} satisfies Shape);

export function inputOf({ input }: PluginDefinition): z.ZodType<Input> {
  const schema = acceptableSchema({ ...input, additionalProperties: false });
  try {
    return describedBy(z.fromJSONSchema(schema) as z.ZodType<Input>, schema);
  } catch (error) {
    const { message } = error as Error;
    throw invalid("input", {
      en: `input is not a JSON Schema that can be checked: ${message}`,
      zh: `input 不是可用于校验的 JSON Schema：${message}`,
    });
  }
}

export function checkDefinition(exported: unknown): PluginDefinition {
  const definition = validate(definitionSchema, exported);
  const input = inputOf(definition);
  const wrong = definition.examples?.findIndex((example) => !input.safeParse(example).success) ?? -1;
  if (wrong < 0) return definition;
  throw invalid("examples", {
    en: `Example ${wrong + 1} does not fit input.`,
    zh: `第 ${wrong + 1} 个示例不符合 input。`,
  });
}
