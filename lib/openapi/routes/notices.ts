import { z } from "zod";
import { noticeSchema } from "@/lib/office/notices/notice";
import { noticeSettingsInput, noticeSettingsSchema } from "@/lib/office/notices/notice-settings";
import { markInput, noticeListSchema, noticeQuery, snoozeInput } from "@/lib/office/notices/notices";
import { subscriptionSchema } from "@/lib/office/notices/outside/push";
import type { RouteGroup } from "../route";

const marking = { body: markInput, example: {}, data: z.object({ count: z.number() }) };
const MUST_APPROVE = { en: "It needs a token that can approve.", zh: "需要可批准的令牌。" };

export const NOTICE_ROUTES: RouteGroup = {
  title: { en: "Notifications", zh: "通知" },
  routes: [
    {
      id: "listNotices",
      call: "GET /notices",
      summary: { en: "List notices", zh: "列出通知" },
      ...{ query: noticeQuery, data: noticeListSchema },
    },
    {
      id: "markNoticesRead",
      call: "POST /notices/read",
      summary: { en: "Mark notices as read", zh: "将通知标为已读" },
      ...marking,
    },
    {
      id: "markNoticesSeen",
      call: "POST /notices/seen",
      summary: { en: "Say that a person was shown notices", zh: "报告通知已向用户展示" },
      details: {
        en: "They and all older ones stay unread, but do not go to the outside channel.",
        zh: "这些通知及更早的通知仍为未读，但不再通过外部方式发送。",
      },
      ...marking,
    },
    {
      id: "snoozeNotice",
      call: "POST /notices/{id}/snooze",
      summary: { en: "Snooze a notice", zh: "稍后提醒" },
      ...{ body: snoozeInput, example: { until: "in 1 hour" }, data: z.object({ notice: noticeSchema }) },
    },
    {
      id: "getNoticeSettings",
      call: "GET /notices/settings",
      summary: { en: "Get your notification settings", zh: "获取通知设置" },
      data: noticeSettingsSchema,
    },
    {
      id: "changeNoticeSettings",
      call: "PUT /notices/settings",
      summary: { en: "Change your notification settings", zh: "修改通知设置" },
      details: MUST_APPROVE,
      ...{ body: noticeSettingsInput, example: { meeting_minutes: 5 }, data: noticeSettingsSchema },
    },
    {
      id: "testNoticeChannel",
      call: "POST /notices/settings/test",
      summary: { en: "Send a test to your channel", zh: "发送测试通知" },
      data: noticeSettingsSchema,
    },
    {
      id: "getPushKey",
      call: "GET /notices/push",
      summary: { en: "Get the server's public key for Web Push", zh: "获取 Web Push 的服务器公钥" },
      data: z.object({ public_key: z.string() }),
    },
    {
      id: "subscribeToPush",
      call: "POST /notices/push",
      summary: { en: "Add a browser, and make push your channel", zh: "添加浏览器并改用推送" },
      details: MUST_APPROVE,
      body: subscriptionSchema,
      example: { endpoint: "https://push.example.com/ID", keys: { p256dh: "KEY", auth: "SECRET" } },
      data: noticeSettingsSchema,
    },
  ],
};
