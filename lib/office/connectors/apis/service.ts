import { z } from "zod";
import type { ApiConfig } from "@/lib/platform/config/connectors";
import type { Config } from "@/lib/platform/config/schema";
import { AppError } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import { cut } from "@/lib/platform/validate";
import type { FormField } from "@/lib/tools/define";
import { isPassing, overNetwork, request } from "../http";
import { MOST_REASON_LENGTH } from "../limits";
import { asText, jsonOrText } from "../outside-json";
import { type Redact, redactor } from "../redact";

const TEXT_TYPE = /^text\/|json|xml|yaml|javascript|urlencoded|^$/i;

export const addressInput = {
  service: z.string().trim().min(1).max(100),
  path: z.string().trim().max(4000).default(""),
  query: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).optional(),
};

export const addressForm = {
  service: {
    en: "Service",
    zh: "服务",
    only: true,
    choices: async ({ config }) => Object.keys(config.apis).map((value) => ({ value, label: value })),
  },
  path: { en: "Path", zh: "路径" },
  query: { en: "Query parameters", zh: "查询参数", rare: true },
} satisfies Record<string, FormField>;

/** `body` is parsed if it is JSON, and null if it is not text. `status` is null after "It arrived". */
export const answerSchema = z.object({
  status: z.int().nullable(),
  body: z.unknown(),
  /** The next page, if the service names one in a Link header. */
  next: z.string().nullable(),
});
export type Answer = z.infer<typeof answerSchema>;

export function renderAnswer({ status, body, next }: Answer): string {
  const head = [status && `HTTP ${status}`, next && `Next page: ${next}`];
  return [...head, body === null ? "(No text to show.)" : asText(body)].filter(Boolean).join("\n");
}

/** An API that an administrator has named. Its key is added here, and taken out of whatever comes back. */
export class Service {
  readonly name: string;
  readonly baseUrl: string;
  private readonly settings: ApiConfig;
  private readonly redact: Redact;

  constructor({ apis }: Config, typed: string) {
    this.name = typed.toLowerCase();
    if (!Object.hasOwn(apis, this.name)) throw noSuchService(typed, Object.keys(apis).join(", "));
    this.settings = apis[this.name]!;
    this.baseUrl = this.settings.base_url;
    const { key = "", key_in } = this.settings;
    // Either half of a login may be the secret one.
    const halves = key_in === "basic" ? key.split(/:(.*)/).filter(({ length }) => length >= 6) : [];
    this.redact = redactor([key, ...halves]);
  }

  send(method: string, address: URL, signal: AbortSignal, body?: string): Promise<Response> {
    const { key, key_in, key_name = "" } = this.settings;
    const url = new URL(address);
    const headers: Record<string, string> = body ? { "Content-Type": "application/json" } : {};
    if (key && key_in === "query") url.searchParams.set(key_name, key);
    if (key && key_in === "header") headers[key_name] = key;
    if (key && key_in === "bearer") headers.Authorization = `Bearer ${key}`;
    if (key && key_in === "basic")
      headers.Authorization = `Basic ${btoa(key.includes(":") ? key : `${key}:`)}`;
    return request(this.name, url, { method, headers, body, signal });
  }

  async read(response: Response, signal: AbortSignal): Promise<Answer> {
    const { status, headers } = response;
    const link = /<([^<>]+)>;\s*rel="?next\b/.exec(headers.get("link") ?? "")?.[1];
    const next = link ? this.redact(link) : null;
    const bytes = Buffer.from(await overNetwork(this.name, signal, response.arrayBuffer()));
    const type = headers.get("content-type") ?? "";
    if (bytes.length === 0 || !TEXT_TYPE.test(type)) return { status, body: null, next };
    return { status, body: jsonOrText(this.redact(decode(bytes, type))), next };
  }

  refusal({ status, body }: Answer): AppError {
    const said = body === null ? "" : cut(asText(body), MOST_REASON_LENGTH);
    const isDenied = status === 401 || status === 403;
    const text = {
      en: `${this.name} answered HTTP ${status}. ${isDenied ? "An administrator can check its key under Settings > Tools. " : ""}${said && `It said: ${said}`}`.trim(),
      zh: `${this.name} 返回 HTTP ${status}。${isDenied ? "管理员可在“设置 > 工具”中检查其密钥。" : ""}${said && `对方提示：${said}`}`,
    };
    return new AppError("EXTERNAL_SERVICE_ERROR", text, { retryable: isPassing(status!), refused: true });
  }
}

function decode(bytes: Buffer, type: string): string {
  try {
    return new TextDecoder(/charset="?([\w-]+)/i.exec(type)?.[1]).decode(bytes);
  } catch {
    // It named a character set that does not exist.
    return bytes.toString();
  }
}

function noSuchService(typed: string, names: string): AppError {
  const text = names
    ? {
        en: `There is no service ${quote(typed)}. The services are: ${names}.`,
        zh: `没有服务 ${quote(typed)}。可用的服务：${names}。`,
      }
    : {
        en: "No outside API is set up. An administrator can add one under Settings > Tools.",
        zh: "尚未设置外部 API。管理员可在“设置 > 工具”中添加。",
      };
  return new AppError("RESOURCE_NOT_FOUND", text, { field: "service" });
}
