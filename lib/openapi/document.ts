import { type ErrorCode, HTTP_STATUS } from "@/lib/platform/errors";
import type { Locale, Text } from "@/lib/platform/i18n";
import { type JsonSchema, jsonSchemaOf } from "@/lib/tools/registry";
import { VERSION } from "@/lib/platform/version";
import { fieldsOf } from "./fields";
import { moveRefs } from "./move-refs";
import type { Operation } from "./operations";
import { actionSchema, ERROR_CODES, errorSchema } from "./result-schemas";

const JSON_TYPE = "application/json";

const WORDS = {
  about: {
    en: "Every answer is {ok, data, error}, with action when the call wrote or wants to write. What cannot be taken back answers 202 and waits for a person's approval.",
    zh: "每个响应都是 {ok, data, error}；调用已写入或将要写入时另带 action。无法撤回的操作返回 202，等待本人批准。",
  },
  done: { en: "Done.", zh: "已完成。" },
  empty: { en: "There is nothing to send.", zh: "没有内容。" },
  prefer: {
    en: "Does not wait for a send or a run that the call has begun.",
    zh: "不等待此次调用已开始的发送或运行。",
  },
  key: {
    en: "Makes a repeat harmless: it gets the same action as it now stands. The same key with other input gets 422.",
    zh: "使重复调用无害：返回同一操作的当前状态。同一个键配上不同的输入则返回 422。",
  },
} satisfies Record<string, Text>;

export const ERROR_MEANINGS: Record<ErrorCode, Text> = {
  APPROVAL_REQUIRED: { en: "Nothing ran: the action waits on a card.", zh: "尚未执行：操作正在等待批准。" },
  VALIDATION_ERROR: { en: "The input is wrong; field names where.", zh: "输入有误，field 指出具体字段。" },
  AUTHENTICATION_ERROR: { en: "No valid token.", zh: "没有有效的令牌。" },
  AUTHORIZATION_ERROR: {
    en: "The tool is off, or this token may not.",
    zh: "工具已关闭，或此令牌无权执行。",
  },
  RESOURCE_NOT_FOUND: { en: "There is no such thing, or it is not yours.", zh: "对象不存在，或不属于你。" },
  CONFLICT: { en: "The record or the action has moved on.", zh: "记录或操作的状态已改变。" },
  LIMIT_EXCEEDED: { en: "Past a limit, which the message names.", zh: "超出限制，详见错误信息。" },
  IDEMPOTENCY_KEY_REUSED: { en: "The key was used with other input.", zh: "此幂等键已用于其他输入。" },
  RATE_LIMIT_EXCEEDED: { en: "Too many requests; see Retry-After.", zh: "请求过多，请参考 Retry-After。" },
  INTERNAL_ERROR: { en: "The log has the cause under request_id.", zh: "原因见日志中对应的 request_id。" },
  EXTERNAL_SERVICE_ERROR: { en: "An outside service failed.", zh: "外部服务出错。" },
  TIMEOUT: { en: "It took too long, and was stopped.", zh: "耗时过长，已中止。" },
};

const SCHEMAS = "#/components/schemas/";
const named = (name: string): JsonSchema => ({ $ref: SCHEMAS + name });

function resultSchema(ok: boolean, data: JsonSchema, receipt: Operation["receipt"]): JsonSchema {
  return {
    type: "object",
    properties: {
      ...{ ok: { type: "boolean", const: ok }, data, error: ok ? { type: "null" } : named("Error") },
      ...(receipt !== "never" && { action: named("Action") }),
    },
    required: ["ok", "data", "error", ...(receipt === "always" ? ["action"] : [])],
  };
}

/** A schema that refers to itself or its own `$defs` moves them among the document's, where generators look. */
function hoist(schema: JsonSchema, name: string, shared: Record<string, JsonSchema>): JsonSchema {
  const nameOf = (definition: string) => `${name}_${definition.replace(/\W/g, "_")}`;
  let usesRoot = false;
  const { $defs = {}, ...root } = moveRefs(schema, (ref) => {
    if (ref.startsWith(SCHEMAS)) return ref;
    const [, definition, rest] = /^#\/\$defs\/([^/]+)(.*)/.exec(ref) ?? [];
    usesRoot ||= !definition;
    return SCHEMAS + (definition ? nameOf(definition) + rest : name + ref.slice(1));
  });
  for (const [definition, part] of Object.entries($defs)) shared[nameOf(definition)] = part;
  if (usesRoot) shared[name] = root;
  return root;
}

function parametersOf({ path, query, headers }: Operation): object[] {
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
  const inQuery = fieldsOf(query).map(({ name, isRequired }) => ({
    name,
    in: "query",
    required: isRequired,
    schema: query!.properties![name],
  }));
  return [...inPath, ...inQuery, ...headers.map((name) => ({ $ref: `#/components/parameters/${name}` }))];
}

function describe(operation: Operation, locale: Locale, shared: Record<string, JsonSchema>): object {
  const { id, group, summary, details, body, examples, data, gives, receipt, headers } = operation;
  const file = (type: string) => ({ [type]: { schema: { type: type === JSON_TYPE ? "object" : "string" } } });
  const json = (schema: JsonSchema) => ({
    [JSON_TYPE]: {
      schema: hoist(schema, `${id}_input`, shared),
      examples: Object.fromEntries(examples.map((value, index) => [`example${index + 1}`, { value }])),
    },
  });
  const success = data && resultSchema(true, hoist(data, `${id}_data`, shared), receipt);
  const isPossible = (code: ErrorCode) =>
    code === "APPROVAL_REQUIRED"
      ? receipt !== "never"
      : code !== "IDEMPOTENCY_KEY_REUSED" || headers.includes("IdempotencyKey");
  const failures = ERROR_CODES.filter(isPossible).map((code) => [
    HTTP_STATUS[code],
    { $ref: `#/components/responses/${code}` },
  ]);
  return {
    ...{ operationId: id, tags: [group], summary, description: details, parameters: parametersOf(operation) },
    requestBody: body && { required: true, content: typeof body === "string" ? file(body) : json(body) },
    responses: {
      200: {
        description: WORDS.done[locale],
        content: Object.assign(
          success ? { [JSON_TYPE]: { schema: success } } : {},
          ...gives.map(file),
        ) as object,
      },
      ...(operation.mayBeEmpty && { 204: { description: WORDS.empty[locale] } }),
      ...(Object.fromEntries(failures) as object),
    },
  };
}

export function toDocument(operations: Operation[], locale: Locale, address: string): object {
  const schemas: Record<string, JsonSchema> = {
    Action: jsonSchemaOf(actionSchema),
    Error: jsonSchemaOf(errorSchema),
    Failure: resultSchema(false, { type: "null" }, "sometimes"),
    Waiting: resultSchema(false, { type: "null" }, "always"),
  };
  const paths: Record<string, Record<string, object>> = {};
  for (const operation of operations)
    (paths[operation.path] ??= {})[operation.method.toLowerCase()] = describe(operation, locale, schemas);
  const failure = (code: ErrorCode) => ({
    description: `${code}: ${ERROR_MEANINGS[code][locale]}`,
    content: { [JSON_TYPE]: { schema: named(code === "APPROVAL_REQUIRED" ? "Waiting" : "Failure") } },
  });
  const key = { type: "string", minLength: 1, maxLength: 255 };
  return {
    openapi: "3.1.0",
    info: { title: "Deskhand", version: VERSION, description: WORDS.about[locale] },
    servers: [{ url: address }],
    security: [{ token: [] }],
    tags: [...new Set(operations.map(({ group }) => group))].map((name) => ({ name })),
    paths,
    components: {
      schemas,
      responses: Object.fromEntries(ERROR_CODES.map((code) => [code, failure(code)])),
      parameters: {
        Prefer: {
          name: "Prefer",
          in: "header",
          description: WORDS.prefer[locale],
          schema: { type: "string", const: "respond-async" },
        },
        IdempotencyKey: {
          name: "Idempotency-Key",
          in: "header",
          description: WORDS.key[locale],
          schema: key,
        },
      },
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
    },
  };
}
