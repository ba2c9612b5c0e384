type JsonObject = Record<string, unknown>;

const EMPTY_VALUES: JsonObject = { string: "", number: 0, integer: 0, boolean: false, array: [] };

export function serializeArguments(input: unknown): string {
  return typeof input === "string" ? input : JSON.stringify(input ?? {});
}

/** Cuts anywhere, as a tokenizer does, so no piece is likely to be JSON by itself. */
export function argumentPieces(json: string): string[] {
  return json.match(/.{1,12}/gsu) ?? [];
}

/** Strict mode makes every property required, so the model sends filler for the optional ones. */
export function fillOptionalFields(value: unknown, schema: unknown): unknown {
  if (!isObject(schema)) return value;
  if (Array.isArray(value)) return value.map((item) => fillOptionalFields(item, schema.items));
  if (!isObject(value) || !isObject(schema.properties)) return value;
  const required: unknown[] = Array.isArray(schema.required) ? schema.required : [];
  const filled = { ...value };
  for (const [name, property] of Object.entries(schema.properties)) {
    if (value[name] !== undefined) filled[name] = fillOptionalFields(value[name], property);
    else if (!required.includes(name)) filled[name] = emptyValue(property);
  }
  return filled;
}

function emptyValue(schema: unknown): unknown {
  if (!isObject(schema)) return null;
  if (Array.isArray(schema.enum)) return schema.enum[0];
  if (Array.isArray(schema.anyOf)) return emptyValue(schema.anyOf[0]);
  const type = String([schema.type].flat()[0]);
  if (type !== "object") return EMPTY_VALUES[type] ?? null;
  const properties = isObject(schema.properties) ? Object.entries(schema.properties) : [];
  return Object.fromEntries(properties.map(([name, property]) => [name, emptyValue(property)]));
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
