// Another server's tool, as it is stored and reviewed.
import type { Tool as Listed } from "@modelcontextprotocol/client";
import { z } from "zod";
import { MCP_PREFIX } from "@/lib/platform/config/connectors";
import { hash } from "node:crypto";
import { describedBy, type JsonSchema } from "@/lib/tools/registry";
import { acceptableSchema } from "../outside-schema";
import type { Input } from "../outside-tool";

const LONGEST_ALIAS = 64;
const HASH_SUFFIX = /_[\da-f]{8}$/;

export type Definition = Pick<
  Listed,
  "name" | "title" | "description" | "inputSchema" | "outputSchema" | "annotations"
>;

/** Everything that a person or a model would go by. Icons and `_meta` may change freely. */
export function definitionOf(listed: Listed): Definition {
  const { name, title, description, inputSchema, outputSchema, annotations } = listed;
  return { name, title, description, inputSchema, outputSchema, annotations };
}

/**
 * A name that every model accepts. It depends on nothing but the two names, so it never moves. A name that looks
 * hashed is hashed too, and so cannot take another's alias.
 */
export function aliasOf(server: string, name: string): string {
  const plain = `${MCP_PREFIX}${server}_${name}`;
  if (/^[\w-]+$/.test(plain) && plain.length <= LONGEST_ALIAS && !HASH_SUFFIX.test(plain)) return plain;
  const suffix = `_${hash("sha256", plain).slice(0, 8)}`;
  return plain.replace(/[^\w-]+/g, "_").slice(0, LONGEST_ALIAS - suffix.length) + suffix;
}

const KINDS: Record<string, z.ZodType> = {
  ...{ string: z.string(), number: z.number(), integer: z.int(), boolean: z.boolean() },
  ...{ array: z.array(z.unknown()), object: z.looseObject({}) },
};

function validatorOf({ type, enum: values }: JsonSchema): z.ZodType {
  if (values?.length && values.every((value) => typeof value === "string")) return z.enum(values);
  return typeof type === "string" && Object.hasOwn(KINDS, type) ? KINDS[type]! : z.unknown();
}

/** Checks which fields there are, and of what kind. The rest is the server's to check: its patterns could stall us. */
export function inputOf({ inputSchema }: Definition): z.ZodType<Input> {
  const schema = acceptableSchema(inputSchema);
  const fields = Object.entries(schema.properties!).map(([name, field]) => {
    const validator = validatorOf(field as JsonSchema);
    return [name, schema.required?.includes(name) ? validator : validator.optional()] as const;
  });
  const object = schema.additionalProperties === false ? z.strictObject : z.looseObject;
  return describedBy(object(Object.fromEntries(fields)), schema);
}
