// Between a tool's input and the text in its form's controls.
import type { FieldSpec } from "@/lib/tools/forms";

export type Input = Record<string, unknown>;
export type Values = Record<string, string>;

export function isDateField({ name }: FieldSpec): boolean {
  return /^(start|end)$|_date$/.test(name);
}

export function toValues(fields: FieldSpec[], input: Input): Values {
  const toText = (value: unknown) =>
    typeof value === "object" && value && !Array.isArray(value) ? "" : [value ?? []].flat().join(", ");
  const shown = (field: FieldSpec, text: string) =>
    isDateField(field) ? text.replace(/^([\d-]{10})T(\d\d:\d\d)$/, "$1 $2") : text;
  return Object.fromEntries(fields.map((field) => [field.name, shown(field, toText(input[field.name]))]));
}

function toInputValue({ kind }: FieldSpec, text: string): unknown {
  if (kind === "switch") return text === "true";
  if (kind === "number") return Number(text);
  if (kind !== "list") return text;
  const items = text
    .split(/[,;，；、]/)
    .map((item) => item.trim())
    .filter(Boolean);
  return items.length === 1 ? items[0] : items;
}

/** `given` may hold fields that the form does not show, such as the message being answered. Those stay. */
export function toInput(fields: FieldSpec[], values: Values, given: Input): Input {
  const input = { ...given };
  const shown = toValues(fields, given);
  for (const field of fields) {
    const text = values[field.name] ?? "";
    // Read back from its text, an untouched list would be split at a comma in a file's name.
    if (field.kind === "list" && text && text === shown[field.name]) continue;
    if (text.trim()) input[field.name] = toInputValue(field, text);
    else delete input[field.name];
  }
  return input;
}
