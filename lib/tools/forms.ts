import type { User } from "@/lib/platform/auth/user";
import type { Choice } from "./define";
import type { Ledger } from "./ledger/ledger";
import { type JsonSchema, jsonSchemaOf } from "./registry";

export interface FieldSpec {
  name: string;
  label: string;
  kind: "text" | "long" | "number" | "switch" | "select" | "list";
  required: boolean;
  rare?: true;
  /** The schema's own values, which the page translates. */
  values?: string[];
  choices?: Choice[];
}

export interface FormSpec {
  tool: string;
  title: string;
  fields: FieldSpec[];
}

function kindOf(schema: JsonSchema): FieldSpec["kind"] {
  if (schema.enum) return "select";
  if (schema.anyOf?.some((option) => option.type === "array")) return "list";
  if (schema.type === "boolean") return "switch";
  return schema.type === "integer" || schema.type === "number" ? "number" : "text";
}

/** A tool's form, made from its schema. `without` names a field that the page knows already. */
export async function describeForm(
  { platform, registry }: Ledger,
  user: User,
  name: string,
  without?: string,
): Promise<FormSpec> {
  const tool = registry.require(name, user);
  const { properties = {}, required = [] } = jsonSchemaOf(tool.input);
  const signal = AbortSignal.timeout(registry.policy(tool).timeoutMs);
  const context = { user, db: platform.db, now: platform.now(), config: platform.settings.current, signal };
  const fields = Object.entries(tool.form)
    .filter(([name]) => name !== without)
    .map(async ([name, field]): Promise<FieldSpec> => {
      const schema = properties[name] as JsonSchema;
      return {
        name,
        label: field![user.locale],
        kind: field?.only ? "select" : field?.long ? "long" : kindOf(schema),
        required: required.includes(name),
        rare: field?.rare,
        values: schema.enum as string[] | undefined,
        choices: await field?.choices?.(context),
      };
    });
  return { tool: name, title: tool.title[user.locale], fields: await Promise.all(fields) };
}
