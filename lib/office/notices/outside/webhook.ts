import { z } from "zod";
import type { User } from "@/lib/platform/auth/user";
import { CHAT_SERVICES, type ChatService, SERVICE_NAMES } from "@/lib/platform/config/chat-services";
import { AppError } from "@/lib/platform/errors";
import type { Platform } from "@/lib/platform/services";
import { cut } from "@/lib/platform/validate";
import { judge, withoutSecrets } from "../../messages/channels/send-post";
import type { Answer, Verdict } from "../../messages/channels/service";
import { SERVICES } from "../../messages/channels/services";
import { preferenceOf } from "../preference";
import { type Message, withoutOutsideLinks, withoutOutsideWords } from "./message";
import { postGuarded } from "./post";

export const webhookSchema = z.strictObject({
  kind: z.enum([...CHAT_SERVICES, "json"]),
  url: z.string().trim().max(2000),
  secret: z
    .string()
    .trim()
    .max(200)
    .optional()
    .describe("For a Feishu or DingTalk bot that checks signatures"),
  keyword: z.string().trim().max(50).optional().describe("For a bot that demands one in every post"),
  private: z.boolean().optional().describe("Only you read it, so it may get words that you did not write"),
});
export type Webhook = z.infer<typeof webhookSchema>;

/** Null if there is none, or it was sealed under another secret. */
export async function webhookOf({ db, settings }: Platform, userId: string): Promise<Webhook | null> {
  const { sealedWebhook } = await preferenceOf(db, userId);
  const json = sealedWebhook && (await settings.unseal(sealedWebhook).catch(() => null));
  return json ? (JSON.parse(json) as Webhook) : null;
}

/** As many of its words as the service takes, and always the link. */
function chatRequest(webhook: Webhook & { kind: ChatService }, message: Message, now: Date) {
  const service = SERVICES[webhook.kind];
  const whole = [message.title, message.text].filter(Boolean).join("\n");
  for (let length = whole.length; ; length = Math.floor(length * 0.9)) {
    const words = length < whole.length ? `${cut(whole, length)}…` : whole;
    const lines = [service.disarm?.(words) ?? words, message.url, webhook.keyword];
    const post = { text: lines.filter(Boolean).join("\n"), mentions: [] };
    const request = service.request(post, webhook, now);
    if (length === 0 || service.size.of(post, request.body) <= service.size.most) return request;
  }
}

function verdictOn({ kind }: Webhook, answer: Answer): Verdict {
  if (kind !== "json") return judge(SERVICES[kind], answer);
  return answer.status < 300 ? "accepted" : { cause: "other", said: `HTTP ${answer.status}` };
}

export async function byWebhook(
  platform: Platform,
  user: User,
  given: Message,
  signal: AbortSignal,
): Promise<void> {
  const webhook = await webhookOf(platform, user.id);
  if (!webhook) {
    throw new AppError("CONFLICT", {
      en: "Your webhook was saved under another secret key. Enter it again.",
      zh: "你的 Webhook 是用另一个密钥保存的，请重新填写。",
    });
  }
  const message = (webhook.private ? withoutOutsideLinks : withoutOutsideWords)(given, user);
  const { kind } = webhook;
  const { url = new URL(webhook.url), body }: { url?: URL; body: object } =
    kind === "json"
      ? {
          body: {
            id: message.id,
            kind: message.kind,
            title: message.title,
            text: message.text,
            url: message.url,
          },
        }
      : chatRequest({ ...webhook, kind }, message, platform.now());
  const headers = { "Content-Type": "application/json; charset=utf-8" };
  const answer = await postGuarded(
    { url, headers, body: JSON.stringify(body) },
    platform.settings.current,
    signal,
  );

  const verdict = verdictOn(webhook, { status: answer.status, body: answer.body.toString("utf8", 0, 4096) });
  if (verdict === "accepted") return;
  const name = kind === "json" ? { en: url.host, zh: url.host } : SERVICE_NAMES[kind];
  const said = verdict === "unclear" ? `HTTP ${answer.status}` : withoutSecrets(verdict.said);
  throw new AppError("EXTERNAL_SERVICE_ERROR", {
    en: `${name.en} did not take the notice (${said}). Check the webhook's address, and its secret or keyword if it has one.`,
    zh: `${name.zh} 未接收通知（${said}）。请检查 Webhook 地址，以及它的签名密钥或关键词（如有）。`,
  });
}
