// What the reference page shows.
import { HTTP_STATUS } from "@/lib/platform/errors";
import type { Locale } from "@/lib/platform/i18n";
import { shellWord } from "@/lib/platform/shell-word";
import { ERROR_MEANINGS } from "./document";
import { type FieldLine, fieldsOf } from "./fields";
import type { Operation } from "./operations";
import { ERROR_CODES } from "./result-schemas";

export interface Entry extends Pick<
  Operation,
  "id" | "method" | "path" | "group" | "summary" | "details" | "gives" | "tool"
> {
  query: FieldLine[];
  body: FieldLine[];
  /** The media type, if the body is a file. */
  takes?: string;
  data: FieldLine[];
  curl: string;
}

export interface Reference {
  entries: Entry[];
  errors: { code: string; status: number; meaning: string }[];
}

function curlOf({ method, path, body, examples: [example = {}] }: Operation, address: string): string {
  const isJson = typeof body === "object";
  const query = new URLSearchParams(isJson ? {} : (example as Record<string, string>)).toString();
  const url =
    address + path.replace(/\{(\w+)\}/g, (_, name: string) => name.toUpperCase()) + (query && `?${query}`);
  return [
    "curl",
    method !== "GET" && `-X ${method}`,
    shellWord(url),
    '-H "Authorization: Bearer $DESKHAND_TOKEN"',
    body && `-H 'Content-Type: ${isJson ? "application/json" : body}'`,
    body && (isJson ? `-d ${shellWord(JSON.stringify(example))}` : "--data-binary @FILE"),
  ]
    .filter(Boolean)
    .join(" ");
}

export function toReference(operations: Operation[], locale: Locale, address: string): Reference {
  const entries = operations.map((operation): Entry => {
    const { id, method, path, group, summary, details, gives, tool, query, body, data } = operation;
    return {
      ...{ id, method, path, group, summary, details, gives, tool },
      ...(typeof body === "string" ? { body: [], takes: body } : { body: fieldsOf(body) }),
      ...{ query: fieldsOf(query), data: fieldsOf(data), curl: curlOf(operation, address) },
    };
  });
  const errors = ERROR_CODES.map((code) => ({
    code,
    status: HTTP_STATUS[code],
    meaning: ERROR_MEANINGS[code][locale],
  }));
  return { entries, errors };
}
