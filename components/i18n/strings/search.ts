import type { Strings } from "./strings";

export const SEARCH = {
  search: {
    placeholder: ["Search chats, tasks, events, messages and files", "搜索对话、任务、日程、消息和文件"],
    results: ["Results", "搜索结果"],
    goTo: ["Go to", "前往"],
    chats: ["Chats", "对话"],
    allChats: ["All chats", "全部对话"],
    nothing: [
      "Nothing matches “{query}”. Try fewer or other words.",
      "没有找到“{query}”。请减少或更换关键词。",
    ],
    found: ["{count, plural, one {# result} other {# results}}", "{count} 个结果"],
  },
} satisfies Strings;
