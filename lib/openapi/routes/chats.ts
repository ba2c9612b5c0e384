import { z } from "zod";
import { messageSchema } from "@/lib/agent/turns";
import { actionRef } from "../result-schemas";
import type { RouteGroup } from "../route";

const STREAM = ["text/event-stream"];

export const CHAT_ROUTES: RouteGroup = {
  title: { en: "Chats", zh: "对话" },
  routes: [
    {
      id: "listChats",
      call: "GET /chats",
      summary: { en: "List chats, latest first", zh: "列出对话，最近的在前" },
      query: z.object({ cursor: z.string().optional() }),
      data: z.object({
        chats: z.array(z.object({ id: z.string(), title: z.string() })),
        next_cursor: z.string().nullable(),
      }),
    },
    {
      id: "postMessage",
      call: "POST /chats/{id}/messages",
      summary: { en: "Ask in a chat", zh: "在对话中提问" },
      details: {
        en: "You make both UUIDs. The answer is an AI SDK UI message stream, which ends when the turn is done or waits for a card. The same message id again joins or replays that turn. Attachments are paths; replaces names the last message, to edit it.",
        zh: "两个 UUID 均由调用方生成。返回 AI SDK UI 消息流，在本轮完成或等待卡片时结束。再次使用同一消息 id 会加入或重放该轮。attachments 为文件路径；replaces 填最后一条消息的 id，表示修改它。",
      },
      body: messageSchema,
      example: { id: "0b9c1f5e-6a52-4c0e-9d3b-2f6f4f1d7a10", text: "What is on my calendar tomorrow?" },
      gives: STREAM,
    },
    {
      id: "getChat",
      call: "GET /chats/{id}",
      summary: { en: "Read a chat", zh: "查看对话" },
      details: {
        en: "The newest 50 AI SDK UI messages, oldest first. Pass next_before as before for earlier ones.",
        zh: "最新的 50 条 AI SDK UI 消息，按时间先后排列。将 next_before 作为 before 传入可取得更早的消息。",
      },
      query: z.object({ before: z.string().optional() }),
      data: z.object({
        id: z.string(),
        title: z.string(),
        state: z.enum(["idle", "running", "waiting"]),
        messages: z.array(
          z.looseObject({
            id: z.string(),
            role: z.string(),
            parts: z.array(z.looseObject({ type: z.string() })),
          }),
        ),
        next_before: z.string().nullable(),
        resends: z.array(actionRef),
      }),
    },
    {
      id: "followChat",
      call: "GET /chats/{id}/stream",
      summary: { en: "Replay and follow the newest turn", zh: "重放并跟随最新一轮回复" },
      query: z.object({ message_id: z.string().optional() }),
      gives: STREAM,
      mayBeEmpty: true,
    },
    {
      id: "stopChat",
      call: "POST /chats/{id}/stop",
      summary: { en: "Stop what runs or waits in a chat", zh: "停止对话中正在运行或等待的回复" },
      data: z.object({ state: z.literal("idle") }),
    },
  ],
};
