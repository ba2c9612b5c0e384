import { z } from "zod";
import type { Caller, User } from "@/lib/platform/auth/user";
import { appAddress } from "@/lib/platform/config/app-address";
import { withOffset } from "@/lib/platform/dates/zone";
import { Prisma } from "@/lib/platform/db/generated/client";
import { AppError, invalid } from "@/lib/platform/errors";
import { hashOf } from "@/lib/platform/hash";
import type { Text } from "@/lib/platform/i18n";
import { newId } from "@/lib/platform/ids";
import type { Platform } from "@/lib/platform/services";
import { validate } from "@/lib/platform/validate";
import { canMail } from "../messages/senders";
import { NOTICE_CHANNELS, type NoticeChannel, OPTIONAL_KINDS } from "./kinds";
import { channelNamed, tryChannel } from "./outside/deliver";
import { PLAIN_TITLES } from "./outside/message";
import { readUserAddress } from "./outside/post";
import { subscriptionSchema, vapidKeys } from "./outside/push";
import { webhookOf, webhookSchema } from "./outside/webhook";
import { preferenceOf } from "./preference";

const MOST_DEVICES = 10;
const kinds = z
  .array(z.enum(OPTIONAL_KINDS))
  .max(OPTIONAL_KINDS.length)
  .describe("The kinds that are turned off");

/** What is left out stays as it is. */
export const noticeSettingsInput = z
  .strictObject({
    channel: z.enum(NOTICE_CHANNELS),
    webhook: webhookSchema,
    muted: kinds,
    meeting_minutes: z.int().min(0).max(1440),
  })
  .partial();

export const noticeSettingsSchema = z.object({
  channel: z.enum(NOTICE_CHANNELS).nullable().describe("Null until you choose"),
  muted: kinds,
  meeting_minutes: z.number(),
  webhook: z.object({ kind: webhookSchema.shape.kind, host: z.string(), private: z.boolean() }).nullable(),
  can_mail: z.boolean(),
  browsers: z.number().describe("How many take Web Push"),
  problem: z
    .object({ message: z.string(), at: z.string() })
    .nullable()
    .describe("Why the latest delivery failed"),
});
export type NoticeSettingsView = z.infer<typeof noticeSettingsSchema>;

/** Notices leave without a card, so only who may approve one decides where they go. */
function assertMayDirect({ canApprove }: Caller): void {
  if (canApprove) return;
  throw new AppError("AUTHORIZATION_ERROR", {
    en: "This token cannot approve, so it cannot change how you are notified. Use Settings, or a token that can approve.",
    zh: "此令牌无权批准，因此不能更改通知方式。请在设置中更改，或使用可批准的令牌。",
  });
}

/** Which notices a user gets, and where they go with no tab open. */
export class NoticeSettings {
  constructor(private readonly platform: Platform) {}

  /** Without the webhook's address and secret, which never go back to a page. */
  async view(user: User): Promise<NoticeSettingsView> {
    const { db, settings } = this.platform;
    const { channel, muted, meetingMinutes, problem, problemAt } = await preferenceOf(db, user.id);
    const webhook = await webhookOf(this.platform, user.id);
    return {
      channel: channel as NoticeChannel | null,
      muted: OPTIONAL_KINDS.filter((kind) => muted.split(" ").includes(kind)),
      meeting_minutes: meetingMinutes,
      webhook: webhook && {
        kind: webhook.kind,
        host: new URL(webhook.url).host,
        private: Boolean(webhook.private),
      },
      can_mail: await canMail({ db, user, config: settings.current }),
      browsers: await db.pushDevice.count({ where: { userId: user.id } }),
      problem: problemAt && {
        message: (problem as Text)[user.locale],
        at: withOffset(problemAt, user.timeZone),
      },
    };
  }

  async save(caller: Caller, input: unknown): Promise<NoticeSettingsView> {
    assertMayDirect(caller);
    const { db, settings, events } = this.platform;
    const { user } = caller;
    const { channel, webhook, muted, meeting_minutes } = validate(noticeSettingsInput, input);
    if (webhook) readUserAddress(webhook.url, settings.current, "webhook");
    if (channel) this.assertReady(channel, await this.view(user), Boolean(webhook));
    const data = {
      ...{ channel, muted: muted?.join(" "), meetingMinutes: meeting_minutes },
      sealedWebhook: webhook && (await settings.seal(JSON.stringify(webhook))),
      ...((channel ?? webhook) && { problem: Prisma.DbNull, problemAt: null }),
    };
    await db.noticePreference.upsert({
      where: { userId: user.id },
      create: { ...data, userId: user.id },
      update: data,
    });
    events.touch(user.id);
    return this.view(user);
  }

  /** For `pushManager.subscribe`. */
  async pushKey(): Promise<{ public_key: string }> {
    return { public_key: (await vapidKeys(this.platform)).publicKey };
  }

  /** Adds a browser, and makes push the channel. */
  async subscribe(caller: Caller, input: unknown): Promise<NoticeSettingsView> {
    assertMayDirect(caller);
    const { db, settings, now } = this.platform;
    const subscription = validate(subscriptionSchema, input);
    const id = hashOf(readUserAddress(subscription.endpoint, settings.current, "endpoint").href);
    const userId = caller.user.id;
    const data = { userId, sealed: await settings.seal(JSON.stringify(subscription)), createdAt: now() };
    await db.pushDevice.upsert({ where: { id }, create: { ...data, id }, update: data });
    const oldest = await db.pushDevice.findMany({
      where: { userId },
      orderBy: { createdAt: "desc" },
      skip: MOST_DEVICES,
    });
    for (const { id } of oldest) await db.pushDevice.deleteMany({ where: { id } });
    return this.save(caller, { channel: "push" });
  }

  async sendTest(user: User): Promise<NoticeSettingsView> {
    const { db, settings } = this.platform;
    const channel = channelNamed((await preferenceOf(db, user.id)).channel);
    if (!channel) {
      throw invalid("channel", {
        en: "Your notices stay in Deskhand, so there is nothing to test. Choose push, e-mail or a webhook first.",
        zh: "你的通知只显示在 Deskhand 内，无需测试。请先选择推送、邮件或 Webhook。",
      });
    }
    const failure = await tryChannel(this.platform, user, channel, {
      ...{ id: newId(), kind: "test", url: `${appAddress(settings.current)}/notices`, outsideText: false },
      title: PLAIN_TITLES.test[user.locale],
      text: { en: "Your notices will arrive like this.", zh: "你的通知会以这种方式送达。" }[user.locale],
    });
    if (failure) throw failure;
    return this.view(user);
  }

  private assertReady(channel: NoticeChannel, view: NoticeSettingsView, bringsWebhook: boolean): void {
    const lack = {
      push: view.browsers === 0 && { en: "Turn push on in a browser first.", zh: "请先在浏览器中开启推送。" },
      email: !view.can_mail && {
        en: "There is no way to send mail yet. Connect a mail account under Inbox, Accounts.",
        zh: "目前还无法发送邮件。请在“收件箱 → 邮箱账号”中连接邮箱。",
      },
      webhook: !view.webhook && !bringsWebhook && { en: "Give the webhook too.", zh: "请同时填写 Webhook。" },
      none: false as const,
    }[channel];
    if (lack) throw invalid("channel", lack);
  }
}
