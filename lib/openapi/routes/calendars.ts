import { z } from "zod";
import {
  connectSchema,
  type FoundCalendar,
  loginSchema,
  subscribeSchema,
} from "@/lib/office/calendar/sync/connections";
import type { RouteGroup } from "../route";

const connection = z.looseObject({ id: z.string() });
const found: z.ZodType<FoundCalendar> = z.object({
  id: z.string(),
  name: z.string(),
  read_only: z.boolean(),
  is_connected: z.boolean(),
});
const LOGIN = { url: "https://dav.example.com", username: "ada", password: "PASSWORD" };

export const CALENDAR_ROUTES: RouteGroup = {
  title: { en: "Calendar files and connections", zh: "日历文件与连接" },
  routes: [
    {
      id: "importCalendar",
      call: "POST /calendars/import",
      summary: { en: "Import an .ics file", zh: "导入 .ics 文件" },
      details: {
        en: "New UIDs make a new calendar, which name names if the file does not. Floating times are read in your zone.",
        zh: "新的 UID 会建立新日历；文件未给出名称时使用 name。不带时区的时间按你的时区解读。",
      },
      query: z.object({ name: z.string().optional() }),
      ...{ body: "text/calendar", data: "import_calendar", isAction: true },
    },
    {
      id: "exportCalendars",
      call: "GET /calendars/export",
      summary: { en: "Export one calendar, or all", zh: "导出一个或全部日历" },
      query: z.object({ calendar_id: z.string().optional() }),
      gives: ["text/calendar"],
    },
    {
      id: "subscribeToCalendar",
      call: "POST /calendars/subscriptions",
      summary: { en: "Subscribe to a calendar's address", zh: "订阅日历地址" },
      body: subscribeSchema,
      example: { url: "https://example.com/holidays.ics" },
      data: z.object({ connection }),
    },
    {
      id: "discoverCalendars",
      call: "POST /calendars/discover",
      summary: { en: "List a CalDAV account's calendars", zh: "列出 CalDAV 账号的日历" },
      details: {
        en: "Takes a login, or the connection_id of a saved one.",
        zh: "提供登录信息，或已保存连接的 connection_id。",
      },
      ...{ body: loginSchema, example: LOGIN, data: z.object({ calendars: z.array(found) }) },
    },
    {
      id: "listCalendarConnections",
      call: "GET /calendars/connections",
      summary: { en: "List calendar connections", zh: "列出日历连接" },
      data: z.object({ connections: z.array(connection) }),
    },
    {
      id: "connectCalendars",
      call: "POST /calendars/connections",
      summary: { en: "Connect a CalDAV account", zh: "连接 CalDAV 账号" },
      details: {
        en: "calendars chooses by id. With connection_id it replaces that connection's password.",
        zh: "calendars 按 id 选择日历。带 connection_id 时会更换该连接的密码。",
      },
      ...{ body: connectSchema, example: LOGIN, data: z.object({ connection }) },
    },
    {
      id: "syncCalendarConnection",
      call: "POST /calendars/connections/{id}/sync",
      summary: { en: "Sync a connection, and wait", zh: "同步连接并等待完成" },
      details: { en: "Refused changes are tried again.", zh: "被拒绝的更改会重试。" },
      data: z.object({ connection }),
    },
    {
      id: "disconnectCalendars",
      call: "DELETE /calendars/connections/{id}",
      summary: { en: "Disconnect calendars", zh: "断开日历连接" },
      details: {
        en: "keep_events keeps its calendars as local ones.",
        zh: "keep_events 会将其日历保留为本地日历。",
      },
      query: z.object({ keep_events: z.boolean().optional() }),
      data: z.object({ kept: z.array(z.string()) }),
    },
    {
      id: "discardRefusedChange",
      call: "DELETE /calendars/refused/{id}",
      summary: { en: "Discard an event's change that its server refused", zh: "放弃被服务器拒绝的日程更改" },
    },
    {
      id: "getCalendarFeed",
      call: "GET /calendars/feed",
      summary: { en: "See whether you have a feed", zh: "查看是否已有订阅链接" },
      data: z.object({ feed: z.object({ created_at: z.string() }).nullable() }),
    },
    {
      id: "replaceCalendarFeed",
      call: "POST /calendars/feed",
      summary: { en: "Make or replace your feed's secret address", zh: "创建或更换私密订阅链接" },
      data: z.looseObject({ url: z.string() }),
    },
    {
      id: "revokeCalendarFeed",
      call: "DELETE /calendars/feed",
      summary: { en: "Revoke your feed", zh: "撤销订阅链接" },
    },
  ],
};
