import { z } from "zod";
import { AppError, invalid } from "./errors";
import { quote, type Text } from "./i18n";

type Issue = z.core.$ZodIssue;

const KINDS: Record<string, Text> = {
  string: { en: "text", zh: "文本" },
  number: { en: "a number", zh: "数字" },
  int: { en: "a whole number", zh: "整数" },
  boolean: { en: "true or false", zh: "true 或 false" },
  array: { en: "a list", zh: "列表" },
  object: { en: "a JSON object", zh: "JSON 对象" },
};
const FORMATS: Record<string, Text> = {
  email: { en: "an e-mail address", zh: "邮箱地址" },
  guid: { en: "a UUID", zh: "UUID" },
};
const UNITS: Record<string, Text> = {
  string: { en: " characters", zh: " 个字符" },
  array: { en: " items", zh: " 项" },
};
/** What came in these is not repeated in an error. A webhook's address is its password. */
const SECRET_FIELDS = ["password", "url"];
const NO_UNIT = { en: "", zh: "" };

function expectation(issue: Issue): Text {
  switch (issue.code) {
    case "invalid_type":
      return KINDS[issue.expected] ?? { en: issue.expected, zh: issue.expected };
    case "invalid_format":
      return FORMATS[issue.format] ?? { en: "another format", zh: "其他格式" };
    case "invalid_value":
      return { en: `one of ${issue.values.join(", ")}`, zh: `以下之一：${issue.values.join("、")}` };
    case "too_small": {
      const unit = UNITS[issue.origin] ?? NO_UNIT;
      return { en: `at least ${issue.minimum}${unit.en}`, zh: `至少 ${issue.minimum}${unit.zh}` };
    }
    case "too_big": {
      const unit = UNITS[issue.origin] ?? NO_UNIT;
      const most = issue.maximum.toLocaleString("en");
      return { en: `at most ${most}${unit.en}`, zh: `最多 ${most}${unit.zh}` };
    }
    case "invalid_union":
      return expectation(issue.errors[0]?.[0] ?? { ...issue, code: "custom" });
    default:
      return (
        (issue as { params?: { expected?: Text } }).params?.expected ?? {
          en: "a valid value",
          zh: "有效的值",
        }
      );
  }
}

/** A list or an object is only named, since it may be nested too deeply to print. */
function whatCame(input: unknown): Text {
  if (Array.isArray(input)) return { en: `a list of ${input.length}`, zh: `含 ${input.length} 项的列表` };
  if (input && typeof input === "object") return KINDS.object!;
  const shown = typeof input === "string" ? quote(input) : String(input);
  return { en: shown, zh: shown };
}

function describe(issue: Issue, schema: z.ZodType): AppError {
  const field = issue.path.length > 0 ? String(issue.path[0]) : undefined;
  const place = field && cut(z.core.toDotPath(issue.path), 100);
  if (issue.code === "unrecognized_keys") {
    const key = issue.keys[0] ?? "";
    if (place)
      return invalid(field, {
        en: `${place} has no field ${quote(key)}. Leave it out.`,
        zh: `${place} 没有字段 ${quote(key)}，请去掉它。`,
      });
    const known = Object.keys((schema as Partial<z.ZodObject>).shape ?? {}).join(", ");
    return invalid(key.slice(0, 80), {
      en: `There is no field ${quote(key)}. ${known ? `The fields are: ${known}.` : "Leave it out."}`,
      zh: `没有字段 ${quote(key)}。${known ? `可用字段：${known}。` : "请去掉它。"}`,
    });
  }
  const expected = expectation(issue);
  const name = { en: place ?? "The input", zh: place ?? "输入" };
  const { input } = issue;
  if (input === undefined || input === "") {
    return invalid(field, { en: `${name.en} is missing. Please give it.`, zh: `缺少 ${name.zh}，请填写。` });
  }
  if (issue.code === "too_big" && typeof input === "string") {
    const length = input.length.toLocaleString("en");
    const text = {
      en: `${name.en} may have ${expected.en}, but has ${length}. Shorten it.`,
      zh: `${name.zh} ${expected.zh}，现在有 ${length} 个。请缩短。`,
    };
    return new AppError("VALIDATION_ERROR", text, { field });
  }
  const came = issue.path.some((key) => SECRET_FIELDS.includes(String(key))) ? undefined : whatCame(input);
  return invalid(field, {
    en: `${name.en} must be ${expected.en}${came ? `, but was ${came.en}` : ""}.`,
    zh: `${name.zh} 应为${expected.zh}${came ? `，收到的是 ${came.zh}` : ""}。`,
  });
}

/** Parses, or throws an error that names the field, what was expected and what came. */
export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input, { reportInput: true });
  if (parsed.success) return parsed.data;
  throw explainIssues(parsed.error.issues, schema);
}

export function explainIssues(issues: Issue[], schema: z.ZodType): AppError {
  // A misspelt field also makes the right one missing, and the misspelling is the better clue.
  return describe(issues.find((issue) => issue.code === "unrecognized_keys") ?? issues[0]!, schema);
}

/** The start of a text, never ending in half a character. */
export function cut(text: string, length: number): string {
  return text.slice(0, length).replace(/\p{Surrogate}$/u, "");
}

/** SQLite ends a text at a NUL, and half a surrogate pair cannot be written as UTF-8. */
export function storable(text: string): string {
  return text.replace(/[\0\p{Surrogate}]/gu, "\uFFFD");
}
