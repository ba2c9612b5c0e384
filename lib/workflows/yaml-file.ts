// A workflow as a YAML file, which may also be JSON.
import type { Document, YAMLError } from "yaml";
import type { User } from "@/lib/platform/auth/user";
import { decodeText } from "@/lib/platform/decode-text";
import { type AppError, invalid } from "@/lib/platform/errors";
import { quote, type Text } from "@/lib/platform/i18n";
import { loadYaml } from "@/lib/platform/load-yaml";
import type { Definition } from "./language/definition";

const NOT_A_WORKFLOW = {
  en: 'This is not a workflow file. Expected YAML with a "name" and a list of "steps".',
  zh: "这不是工作流文件。应为包含 name 和 steps 列表的 YAML。",
};
const NEEDS_QUOTES = {
  en: "YAML would not read all of this value as text, because of its #, !, & or {{. Put it in quotes.",
  zh: "因为含有 #、!、& 或 {{，YAML 不会把这个值完整地当作文本。请加上引号。",
};
const SECOND_DOCUMENT = {
  en: "A second document starts here. Keep one workflow to a file.",
  zh: "这里开始了第二个文档。一个文件只能包含一个工作流。",
};

/** Undoes what copying from a chat or a web page adds. Every line keeps its number. */
function asTyped(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .replace(/^(\s*)```\w*/, "$1")
    .replace(/^[ \u00a0-]*(?:\w+:\u00a0)?/gm, (start) => start.replaceAll("\u00a0", " "))
    .replace(/\n(?:```|---) *\n*$/, "\n");
}

function notYaml({ code, message }: YAMLError, line: string): Text {
  if (code === "MULTIPLE_DOCS") return SECOND_DOCUMENT;
  return {
    en: `${message}, in ${quote(line)}. Write "name: value", indent with spaces, and put text that holds a colon in quotes.`,
    zh: `${quote(line)} 不是有效的 YAML（${message}）。请写成“名称: 值”（半角冒号加空格），用空格缩进，含冒号的文字要加引号。`,
  };
}

function atLine(line: number, why: Text): AppError {
  return invalid(undefined, { en: `Line ${line}: ${why.en}`, zh: `第 ${line} 行：${why.zh}` });
}

/** "For each" and "For-Each" are for_each. */
function withPlainKeys(value: unknown): unknown {
  if (!value || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key.trim().toLowerCase().replace(/[ -]/g, "_"), item]),
  );
}

/** The input of save_workflow, not yet checked. */
export async function readWorkflowFile(bytes: Buffer, { locale }: User): Promise<Record<string, unknown>> {
  const { parseDocument, visit, isScalar, LineCounter } = await loadYaml();
  const lineCounter = new LineCounter();
  const text = asTyped(decodeText(bytes, locale) ?? "");
  const options = { lineCounter, prettyErrors: false, schema: "core", merge: true };
  const document: Document = parseDocument(text, options);
  const lineOf = (offset = 0) => lineCounter.linePos(offset).line;
  const [error] = document.errors;
  if (error) {
    const line = lineOf(error.pos[0]);
    throw atLine(line, notYaml(error, text.split("\n")[line - 1]?.trim() ?? ""));
  }

  const aliases = new Set<string>();
  visit(document, { Alias: (_key, { source }) => void aliases.add(source) });
  // YAML reads these without complaint, as something that the author did not write.
  visit(document, {
    Pair(_key, { key }) {
      if (!isScalar(key)) throw atLine(lineOf((key as Document["contents"])?.range?.[0]), NEEDS_QUOTES);
    },
    Scalar(_key, node) {
      if (node.tag?.startsWith("!") || (node.anchor && !aliases.has(node.anchor)))
        throw atLine(lineOf(node.range![0]), NEEDS_QUOTES);
      if (node.type !== "PLAIN") return;
      if (/^[ \t]*#[^\s#]/.test(text.slice(node.range![1], node.range![1] + 80)))
        throw atLine(lineOf(node.range![0]), NEEDS_QUOTES);
      if (typeof node.value === "number" && String(node.value) !== node.source) node.value = node.source;
    },
  });
  let written: Record<string, unknown> | null;
  try {
    written = withPlainKeys(document.toJS()) as typeof written;
  } catch {
    // An alias that names nothing, or too much.
    written = null;
  }
  if (!Array.isArray(written?.steps)) throw invalid(undefined, NOT_A_WORKFLOW);
  const each = (list: unknown) =>
    Array.isArray(list) ? list.filter((item) => item !== null).map(withPlainKeys) : list;
  const name = typeof written.name === "number" ? String(written.name) : written.name;
  return { ...written, name, steps: each(written.steps), inputs: each(written.inputs) };
}

export async function writeWorkflowFile({ name, description, inputs, steps }: Definition): Promise<string> {
  const { stringify } = await loadYaml();
  const ordered = steps.map(({ tool, as, for_each, if: condition, on_error, input }) => ({
    tool,
    as,
    for_each,
    if: condition,
    on_error,
    input,
  }));
  return stringify(
    { name, description, inputs: inputs.length > 0 ? inputs : undefined, steps: ordered },
    { aliasDuplicateObjects: false },
  );
}
