// Sorts a provider's failure by what to do about it. Each server words the same trouble differently.
import { APICallError } from "@ai-sdk/provider";
import { AppError } from "@/lib/platform/errors";
import type { Text } from "@/lib/platform/i18n";
import type { Endpoint } from "./endpoint";

export type Trouble =
  | "quota"
  | "overflow"
  | "key"
  | "no-tools"
  | "reasoning-field"
  | "signature"
  | "needs-responses"
  | "not-found"
  | "busy"
  | "unreachable"
  | "broken-off"
  | "silent"
  | "empty"
  | "call-as-text"
  | "filtered"
  | "refused";

const SIGNS: [Trouble, RegExp][] = [
  [
    "quota",
    /insufficient[_ ](quota|balance|credits?)|exceeded your current quota, please check your plan(?![^]*retry in)|arrearage|exceeded_current_quota/i,
  ],
  [
    "overflow",
    /context[_ ](length|size|window)|prompt is too long|input (token count|length)|maximum (prompt|model) length|token limit|reduce the length|no user query found/i,
  ],
  ["needs-responses", /(use|only supported in) (the )?(\/?v1\/responses|Responses API)/i],
  [
    "no-tools",
    /--jinja|does not support tools|enable-auto-tool-choice|support tool use|tools? .{0,60}not supported/i,
  ],
  ["key", /api[_ ]key[_ ](not[_ ]valid|invalid)|(invalid|incorrect)[_ ]api[_ ]key/i],
  ["reasoning-field", /reasoning_content/],
  ["signature", /missing a thought_signature/],
  ["filtered", /content[_ ](filter|management policy)|data_inspection_failed/i],
  ["not-found", /model[_ ]not[_ ](found|exist)|not a valid model|DeploymentNotFound/i],
];

/** Counts only where there is no status, since some servers call every error a server_error. */
const BUSY = /rate[_ ]limit|overloaded|server_error/i;

const BY_STATUS: Record<number, Trouble> = {
  401: "key",
  402: "quota",
  403: "key",
  404: "not-found",
  405: "not-found",
  408: "busy",
  409: "busy",
  413: "overflow",
  429: "busy",
};

const WINDOW_SIZE =
  /(?:"n_ctx":|maximum context length is |tokens allowed \(|context size \(|tokens > |token limit: )(\d{4,8})/;

function advice(trouble: Trouble, { provider, baseUrl, model, silenceMs }: Endpoint): Text {
  const { host } = new URL(baseUrl);
  switch (trouble) {
    case "quota":
      return {
        en: "The model provider's quota or credit is used up. Add credit there, or choose another model in Settings.",
        zh: "模型服务的额度或余额已用完。请前往充值，或在设置中换用其他模型。",
      };
    case "overflow": {
      const how =
        provider === "ollama"
          ? "OLLAMA_CONTEXT_LENGTH"
          : "llama.cpp: --ctx-size; Ollama: OLLAMA_CONTEXT_LENGTH";
      return {
        en: `This is too long for the model's context window. Ask with less text, or raise the window on the model's server (${how}) and in Settings.`,
        zh: `内容超出了模型的上下文窗口。请缩短内容，或在模型服务端（${how}）和设置中调大窗口。`,
      };
    }
    case "key":
      return {
        en: `${host} refused the API key. An administrator can correct it in Settings.`,
        zh: `${host} 拒绝了 API 密钥。管理员可在设置中更正。`,
      };
    case "no-tools":
    case "call-as-text":
      return {
        en: `${trouble === "no-tools" ? "This model or its server does not take tools" : "The model wrote a tool call as plain text, which is never run"}. Choose a model that supports tools; start llama.cpp with --jinja, and vLLM with --enable-auto-tool-choice and a --tool-call-parser.`,
        zh: `${trouble === "no-tools" ? "此模型或其服务不支持工具调用" : "模型把工具调用写成了普通文本，这类内容不会被执行"}。请选用支持工具的模型；llama.cpp 需加 --jinja，vLLM 需加 --enable-auto-tool-choice 和 --tool-call-parser。`,
      };
    case "needs-responses":
      return {
        en: `"${model}" takes tools only over the Responses API. An administrator can choose that API in Settings.`,
        zh: `“${model}”只能通过 Responses API 调用工具。管理员可在设置中改用该接口。`,
      };
    case "not-found":
      return {
        en: `${host} has no model "${model}" at that address. Check the model's name and the base URL, which usually ends in /v1, in Settings.`,
        zh: `${host} 的该地址下没有模型“${model}”。请在设置中检查模型名称和接口地址（通常以 /v1 结尾）。`,
      };
    case "busy":
      return {
        en: "The model provider is busy or limiting requests. Wait a little, then retry.",
        zh: "模型服务繁忙或正在限流。请稍候重试。",
      };
    case "unreachable":
      return {
        en: `Could not reach the model at ${host}. Check that it is running and that its address in Settings is right, then retry.`,
        zh: `无法连接模型服务 ${host}。请确认服务已启动、设置中的地址正确，然后重试。`,
      };
    case "broken-off":
      return {
        en: "The model's reply broke off before its end. Retry to ask again.",
        zh: "模型的回复中途中断。请重试。",
      };
    case "silent":
      return {
        en: `The model sent nothing for ${silenceMs / 1000} seconds. Retry to ask again. If it runs on a slow machine, raise model.silence_seconds in config.yaml.`,
        zh: `模型 ${silenceMs / 1000} 秒内没有任何响应。请重试；如果模型运行在较慢的机器上，请调大 config.yaml 中的 model.silence_seconds。`,
      };
    case "empty":
      return {
        en: "The model's reply was empty. Retry, or put the request another way.",
        zh: "模型返回了空回复。请重试，或换一种说法。",
      };
    case "filtered":
      return {
        en: "The model provider's content filter stopped this reply. Put the request another way.",
        zh: "回复被模型服务的内容过滤拦截。请换一种说法。",
      };
    case "reasoning-field":
    case "signature":
    case "refused":
      return {
        en: "The model provider refused the request. Retry or start a new chat; an administrator can see why with Test in Settings, or in the log.",
        zh: "模型服务拒绝了此请求。请重试或新建对话；管理员可通过设置中的“测试”或日志查看原因。",
      };
  }
}

const WORTH_RETRYING: Trouble[] = ["busy", "unreachable", "broken-off", "empty"];

/** A server that needs no key is often given a letter or two, and blanking those would garble its words. */
function withoutSecrets(said: string, { apiKey = "" }: Endpoint): string {
  return apiKey.length > 3 ? said.replaceAll(apiKey, "[key]") : said;
}

export class ModelFailure extends AppError {
  /** What the provider said, without the key. For the log and the administrator. */
  readonly detail: string;

  constructor(
    readonly trouble: Trouble,
    endpoint: Endpoint,
    said = "",
    readonly retryAfterMs?: number,
  ) {
    const detail = withoutSecrets(said, endpoint).slice(0, 2000);
    super(trouble === "silent" ? "TIMEOUT" : "EXTERNAL_SERVICE_ERROR", advice(trouble, endpoint), {
      retryable: WORTH_RETRYING.includes(trouble),
      cause: `${trouble}: ${detail}`,
    });
    this.detail = detail;
  }

  /** Servers without vision answer 400, 404 or 500, and some give no reason. Asking again without the images settles it. */
  get mayBeAboutImages(): boolean {
    return this.trouble === "refused" || /image|multi-?modal|\bvision/i.test(this.detail);
  }

  /** The window's size, if an overflow named it. */
  get statedWindow(): number | undefined {
    return Number(WINDOW_SIZE.exec(this.detail)?.[1]) || undefined;
  }
}

function retryAfter(header: string | undefined): number | undefined {
  if (!header) return undefined;
  return (
    Math.max(0, /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()) ||
    undefined
  );
}

/** `error` is whatever the SDK threw, or found inside a stream that had begun with 200. */
export function diagnose(error: unknown, endpoint: Endpoint, hadBegun: boolean): ModelFailure {
  if (error instanceof ModelFailure) return error;
  const http = APICallError.isInstance(error) ? error : undefined;
  const said = http?.responseBody || (error instanceof Error ? error.message : JSON.stringify(error));
  const { statusCode, code } = (error ?? {}) as { statusCode?: number; code?: unknown };
  const status = statusCode ?? Number(code);

  let trouble = SIGNS.find(([, sign]) => sign.test(said))?.[0] ?? BY_STATUS[status];
  if (status >= 300 && status < 400) trouble = "not-found";
  // A rate limit on tokens may mention a "token limit" too.
  if (status === 429 && trouble !== "quota") trouble = "busy";
  if (status >= 400) trouble ??= status >= 500 ? "busy" : "refused";
  if (BUSY.test(said)) trouble ??= "busy";
  trouble ??= hadBegun || status === 200 ? "broken-off" : "unreachable";
  return new ModelFailure(trouble, endpoint, said, retryAfter(http?.responseHeaders?.["retry-after"]));
}
