// Between a field's value and the text in its control.
import type { FieldSpec } from "@/lib/tools/forms";

export type Input = Record<string, unknown>;

export function isDateField({ name, isDate }: FieldSpec): boolean {
  return isDate ?? /^(start|end|send_at|due_from|due_to)$|_date$/.test(name);
}

export function isRecord(value: unknown): value is Input {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** Undefined takes the field out. The others keep their order. */
export function withField<Fields extends object>(fields: Fields, name: string, value: unknown): Fields {
  const entries = Object.entries({ ...fields, [name]: value });
  return Object.fromEntries(entries.filter(([, kept]) => kept !== undefined)) as Fields;
}

/** The control that can show this value. Text in place of a structure is a workflow's reference. */
export function kindFor({ kind }: FieldSpec, value: unknown): FieldSpec["kind"] {
  if (value === undefined || value === null) return kind;
  const isNested = kind === "group" || kind === "pairs" || kind === "rows";
  if (typeof value !== "object") return isNested ? "json" : kind;
  if (!Array.isArray(value)) return kind === "group" || kind === "pairs" ? kind : "json";
  if (kind === "rows") return value.every(isRecord) ? kind : "json";
  const isPlain = value.every((item) => typeof item !== "object");
  return kind === "list" && isPlain ? kind : "json";
}

export function toText(field: FieldSpec, value: unknown): string {
  if (field.kind === "json" && value && typeof value === "object") return JSON.stringify(value, null, 2);
  const text = [value ?? []].flat().join(", ");
  return isDateField(field) ? text.replace(/^([\d-]{10})T(\d\d:\d\d)$/, "$1 $2") : text;
}

/** What is not a number stays text, for the server to refuse in its own words. */
const toNumber = (text: string) => (/^-?\d+(\.\d+)?$/.test(text.trim()) ? Number(text) : text);

function fromJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    // "1.50" and a long id would not come back as they were typed.
    return typeof value === "number" && String(value) !== text ? text : value;
  } catch {
    return text;
  }
}

export function fromText({ kind, items }: FieldSpec, text: string): unknown {
  if (!text.trim()) return undefined;
  if (kind === "switch") return { true: true, false: false }[text] ?? text;
  if (kind === "number") return toNumber(text);
  if (kind === "json") return fromJson(text);
  if (kind !== "list") return text;
  const list = text
    .split(/[,;，；、]/)
    .map((item) => item.trim())
    .filter(Boolean)
    .map((item) => (items?.areNumbers ? toNumber(item) : item));
  // A reference may stand for the whole list.
  return list.length === 1 && (items?.mayBeOne || text.trim().startsWith("$")) ? list[0] : list;
}
