// The five chat services' webhooks, at /slack, /teams, /feishu, /dingtalk and /wecom. Each refuses as the real one does.
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { z } from "zod";

export const SECRET = "SECsigning+secret";
export const KEYWORD = "[ops]";

/** What the channel's readers get. */
export interface Posted {
  service: string;
  text: string;
  pinged: string[];
}

type Refusal = [status: number, body: string | object];
type Hook = (body: unknown, query: URLSearchParams, bytes: number) => Omit<Posted, "service"> | Refusal;

const hmac = (key: string, message: string) => createHmac("sha256", key).update(message).digest("base64");
const isRecent = (ms: number) => Math.abs(Date.now() - ms) < 3_600_000;
const captured = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1]!);
const ids = z.array(z.string()).default([]);

const card = z.object({
  type: z.literal("AdaptiveCard"),
  body: z.array(
    z.object({ text: z.string().optional(), inlines: z.array(z.object({ text: z.string() })).optional() }),
  ),
  msteams: z.object({
    entities: z.array(z.object({ text: z.string(), mentioned: z.object({ id: z.string() }) })),
  }),
});

const HOOKS: Record<string, Hook> = {
  slack(body) {
    const { text } = z.strictObject({ text: z.string().min(1) }).parse(body);
    const shown = text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
    return { text: shown, pinged: captured(text, /<[@!](\w+)/g) };
  },
  teams(body, _query, bytes) {
    if (bytes > 28_672) return [413, ""];
    const attachment = z.object({
      contentType: z.literal("application/vnd.microsoft.card.adaptive"),
      content: card,
    });
    const { content } = z
      .object({ type: z.literal("message"), attachments: z.tuple([attachment]) })
      .parse(body).attachments[0];
    const marked = content.msteams.entities.filter(({ text }) =>
      content.body.some((block) => block.text?.includes(text)),
    );
    const text = content.body.map((block) => block.text ?? block.inlines![0]!.text).join("\n");
    return { text, pinged: marked.map(({ mentioned }) => mentioned.id) };
  },
  feishu(body) {
    const { timestamp, sign, content } = z
      .strictObject({
        timestamp: z.string().default(""),
        sign: z.string().optional(),
        msg_type: z.literal("text"),
        content: z.object({ text: z.string() }),
      })
      .parse(body);
    if (sign !== hmac(`${timestamp}\n${SECRET}`, "") || !isRecent(1000 * Number(timestamp)))
      return [
        200,
        { code: 19021, msg: "sign match fail or timestamp is not within one hour from current time" },
      ];
    return { text: content.text, pinged: captured(content.text, /<at user_id="([^"]+)"/g) };
  },
  dingtalk(body, query) {
    const at = z.object({ atMobiles: ids, atUserIds: ids, isAtAll: z.literal(false) });
    const post = z
      .strictObject({ msgtype: z.literal("text"), text: z.object({ content: z.string() }), at })
      .parse(body);
    const [timestamp, text] = [query.get("timestamp"), post.text.content];
    if (query.get("access_token") !== "token")
      return [200, { errcode: 300001, errmsg: "token is not exist" }];
    if (query.get("sign") !== hmac(SECRET, `${timestamp}\n${SECRET}`) || !isRecent(Number(timestamp)))
      return [200, { errcode: 310000, errmsg: "sign not match" }];
    if (!text.includes(KEYWORD)) return [200, { errcode: 310000, errmsg: "keywords not in content" }];
    return {
      text,
      pinged: [...post.at.atMobiles, ...post.at.atUserIds].filter((id) => text.includes(`@${id}`)),
    };
  },
  wecom(body) {
    const part = z.strictObject({ content: z.string(), mentioned_list: ids, mentioned_mobile_list: ids });
    const { text } = z.strictObject({ msgtype: z.literal("text"), text: part }).parse(body);
    if (Buffer.byteLength(text.content) > 2048)
      return [200, { errcode: 40058, errmsg: "text.content exceed max length 2048" }];
    return {
      text: text.content,
      pinged: [
        ...text.mentioned_list,
        ...text.mentioned_mobile_list,
        ...captured(text.content, /<@([^>]+)>/g),
      ],
    };
  },
};

const SUCCESS: Record<string, Refusal> = {
  slack: [200, "ok"],
  teams: [202, ""],
  feishu: [200, { code: 0, msg: "success" }],
  dingtalk: [200, { errcode: 0, errmsg: "ok" }],
  wecom: [200, { errcode: 0, errmsg: "ok" }],
};

export async function startWebhookServer() {
  const posted: Posted[] = [];
  const overrides: ((response: ServerResponse, body: string) => void)[] = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url!, "http://webhook");
    const [service, raw] = [url.pathname.split("/")[1]!, await readText(request)];
    if (overrides.length > 0) return overrides.shift()!(response, raw);
    let outcome: ReturnType<Hook> = [400, "invalid_payload"];
    try {
      if (request.headers["content-type"]?.startsWith("application/json"))
        outcome = HOOKS[service]!(JSON.parse(raw), url.searchParams, Buffer.byteLength(raw));
    } catch {
      // Answered as an invalid payload.
    }
    if (!Array.isArray(outcome)) posted.push({ service, ...outcome });
    const [status, body] = Array.isArray(outcome) ? outcome : SUCCESS[service]!;
    response.writeHead(status).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    posted,
    /** Takes the place of the next answer. */
    answerOnce: (answer: (response: ServerResponse, body: string) => void) => overrides.push(answer),
    close: () => new Promise((resolve) => server.close(resolve)),
  };
}
