// The help of a tool or a workflow, from its schema and examples.
import { type Command, Help } from "commander";
import type { Text } from "@/lib/platform/i18n";
import { shellWord } from "@/lib/platform/shell-word";
import type { JsonSchema } from "@/lib/tools/registry";
import { plain, plainLine } from "../terminal/plain";
import type { Terminal } from "../terminal/terminal";
import { flagOf, variant, variantsOf } from "./flags";

interface Subject {
  /** The words that call it, such as "deskhand tool create_task". */
  call: string;
  description: string;
  schema: JsonSchema;
  /** What its form calls each parameter. */
  labels?: Record<string, Text>;
  examples: object[];
}

function valueOf(schema: unknown): string {
  const variants = variantsOf(schema).filter(({ type }) => type !== "null");
  const [first] = variants;
  if (first?.type === "array") return valueOf(first.items);
  return (
    { string: "text", integer: "number", number: "number", object: "json" }[String(first?.type)] ?? "value"
  );
}

function factsOf(terminal: Terminal, schema: JsonSchema, isRequired: boolean): string[] {
  const list = variant(schema, "array");
  const variants = [...variantsOf(schema), ...variantsOf(list?.items)];
  const choices = new Set(variants.flatMap((one) => one.enum ?? []));
  const keys = variants.flatMap(({ properties = {} }) => Object.keys(properties));
  const usual = JSON.stringify(schema.default);
  return [
    isRequired && terminal.t({ en: "required", zh: "必填" }),
    choices.size > 0 && [...choices].join(" | "),
    keys.length > 0 && `{${keys.join(", ")}}`,
    list && terminal.t({ en: "repeat for more", zh: "可重复" }),
    usual && usual !== "[]" && terminal.t({ en: `default: ${usual}`, zh: `默认：${usual}` }),
  ].filter((fact) => typeof fact === "string");
}

function wordsFor(key: string, value: unknown): string[] {
  const flag = `--${flagOf(key)}`;
  if (typeof value === "boolean") return [value ? flag : `--no-${flagOf(key)}`];
  if (Array.isArray(value) && value.length > 0) return value.flatMap((item) => wordsFor(key, item));
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return [`${flag}${text.startsWith("--") ? "=" : " "}${shellWord(text)}`];
}

/** The command line that gives this input. What no flag can say goes as JSON. */
export function commandFor(call: string, input: object, taken: string[] = []): string {
  const entries = Object.entries(input);
  const needsJson = entries.some(
    ([key, value]) =>
      value === null || taken.includes(flagOf(key)) || (typeof value === "string" && /[\n\t]/.test(value)),
  );
  const words = needsJson
    ? ["--input", shellWord(JSON.stringify(input))]
    : entries.flatMap((entry) => wordsFor(...entry));
  return plainLine([call, ...words].join(" "));
}

export function schemaHelp(
  terminal: Terminal,
  command: Command,
  { call, description, schema, labels = {}, examples }: Subject,
): string {
  const help = Object.assign(new Help(), { helpWidth: terminal.width ?? 100 });
  const options = help.visibleOptions(command);
  const taken = options.map((option) => option.name());
  const parameters = Object.entries(schema.properties ?? {}).map(([key, given]) => {
    const property = typeof given === "object" ? given : {};
    const flag = flagOf(key);
    const term = variant(property, "boolean") ? `--[no-]${flag}` : `--${flag} <${valueOf(property)}>`;
    const facts = factsOf(terminal, property, Boolean(schema.required?.includes(key)));
    if (taken.includes(flag)) facts.push(terminal.t({ en: 'write it after "--"', zh: '请写在 "--" 之后' }));
    const described =
      property.description ?? variantsOf(property).find((one) => one.description)?.description;
    const label = labels[key];
    const about = label ? terminal.t({ en: described ?? label.en, zh: label.zh }) : described;
    return [term, [about, facts.length > 0 && `(${facts.join("; ")})`].filter(Boolean).join(" ")].map(
      plainLine,
    );
  });
  const own = options.map((option) => [help.optionTerm(option), help.optionDescription(option)]);
  const termWidth = Math.max(...[...parameters, ...own].map(([term]) => term!.length));
  const items = (rows: string[][]) =>
    rows.map(([term, text]) => help.formatItem(term!, termWidth, text!, help));
  const section = (en: string, zh: string, lines: string[]) =>
    lines.length > 0 ? [[terminal.t({ en, zh }), ...lines].join("\n")] : [];
  return [
    `${terminal.t({ en: "Usage:", zh: "用法：" })} ${plainLine(call)} [options]`,
    ...(description ? [help.boxWrap(plain(description), help.helpWidth)] : []),
    ...section("Parameters:", "参数：", items(parameters)),
    ...section(
      "Examples:",
      "示例：",
      examples.map((example) => `  ${commandFor(call, example, taken)}`),
    ),
    ...section("Options:", "选项：", items(own)),
  ].join("\n\n");
}
