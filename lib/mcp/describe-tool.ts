// A tool's definition as an MCP client gets it.
import type { Tool as McpTool, ToolAnnotations } from "@modelcontextprotocol/server";
import { moveRefs } from "@/lib/openapi/move-refs";
import { errorSchema } from "@/lib/openapi/result-schemas";
import type { Locale } from "@/lib/platform/i18n";
import { isChangeTool, type Tool } from "@/lib/tools/define";
import { type JsonSchema, jsonSchemaOf } from "@/lib/tools/registry";
import { ACTION_STATES } from "@/lib/tools/results";

/** Another server's tool may have one, and Claude's API then refuses the whole list. `callTool` still checks it. */
const REFUSED_AT_ROOT = ["anyOf", "oneOf", "allOf"];

/** Repeated for every tool, so it names only what a client acts on. */
const ACTION: JsonSchema = {
  type: "object",
  properties: {
    id: { type: "string" },
    state: { type: "string", enum: [...ACTION_STATES] },
    url: { type: "string" },
  },
  required: ["id", "state"],
};

/** A hint promises nothing unless the definition shows that it holds for every input. */
export function annotationsOf(tool: Tool): Required<Omit<ToolAnnotations, "title">> {
  if (!isChangeTool(tool)) {
    const openWorldHint = Boolean(tool.asksOutside);
    return { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint };
  }
  const canReplace = "overwrite" in (jsonSchemaOf(tool.input).properties ?? {});
  const onlyAdds = tool.name.startsWith("create_") && Boolean(tool.undo) && !canReplace;
  return {
    readOnlyHint: false,
    destructiveHint: !onlyAdds,
    // A repeat is harmless for two minutes only.
    idempotentHint: false,
    openWorldHint: tool.category !== "write" || Boolean(tool.sends ?? tool.outside),
  };
}

/** Cursor has refused every tool for one `anyOf`. Choices of different types say the same as one list of types. */
function withoutChoices(_key: string, value: unknown): unknown {
  const { anyOf, ...rest } = (value ?? {}) as JsonSchema;
  if (!Array.isArray(anyOf) || !anyOf.every(Boolean)) return value;
  const types = anyOf.flatMap(({ type }) => type ?? "any");
  const keywords = anyOf.flatMap((choice) => Object.keys(choice).filter((keyword) => keyword !== "type"));
  const spansTypes = keywords.some((keyword) => ["enum", "const", "$ref", "oneOf", "not"].includes(keyword));
  const overlaps = new Set([...types, ...keywords]).size < types.length + keywords.length;
  if (types.includes("any") || spansTypes || overlaps) return value;
  return Object.assign({}, ...anyOf, rest, { type: types });
}

function schemasOf(tool: Tool): Pick<McpTool, "inputSchema" | "outputSchema"> {
  const input = JSON.parse(JSON.stringify(jsonSchemaOf(tool.input)), withoutChoices) as JsonSchema;
  for (const keyword of REFUSED_AT_ROOT) delete input[keyword];
  const data = moveRefs(jsonSchemaOf(tool.output), (ref) => `#/properties/data/anyOf/0${ref.slice(1)}`);
  const orNull = (schema: JsonSchema) => ({ anyOf: [schema, { type: "null" }] });
  return {
    inputSchema: { ...(input as object), type: "object" },
    outputSchema: {
      type: "object",
      properties: {
        ...{ ok: { type: "boolean" }, data: orNull(data), error: orNull(jsonSchemaOf(errorSchema)) },
        action: ACTION,
      },
      required: ["ok", "data", "error"],
    },
  };
}

const schemas = new WeakMap<Tool, ReturnType<typeof schemasOf>>();

export function describeTool(tool: Tool, locale: Locale): McpTool {
  if (!schemas.has(tool)) schemas.set(tool, schemasOf(tool));
  const { name, description } = tool;
  const title = tool.title[locale];
  return { name, title, description, ...schemas.get(tool)!, annotations: { title, ...annotationsOf(tool) } };
}
