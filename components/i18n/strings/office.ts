import type { Strings } from "./strings";

export const OFFICE = {
  tasks: {
    add: ["Add task", "添加任务"],
    edit: ["Edit task", "编辑任务"],
    complete: ["Mark “{title}” as done", "将“{title}”标记为已完成"],
    search: ["Filter tasks", "筛选任务"],
    priority: ["Priority", "优先级"],
    anyPriority: ["Any priority", "所有优先级"],
    fromChat: ["From chat", "来自对话"],
    deleted: ["Deleted", "已删除"],
    empty: ["No tasks yet", "还没有任务"],
    emptyHint: [
      "Add one here, or ask in chat: “Create a task to call Sam tomorrow”.",
      "在这里添加，或在对话中说：“创建一个任务：明天给客户打电话”。",
    ],
    noMatch: ["No task matches", "没有匹配的任务"],
    clear: ["Clear filters", "清除筛选"],
    created: ["Task added", "任务已添加"],
    completed: ["Task completed", "任务已完成"],
    changed: ["Task changed", "任务已修改"],
    removed: ["Task deleted", "任务已删除"],
  },
  calendar: {
    allDay: ["All day", "全天"],
    free: ["Nothing is scheduled.", "没有日程安排。"],
  },
  inbox: {
    compose: ["New message", "写消息"],
    reply: ["Reply", "回复"],
    to: ["To {names}", "发给 {names}"],
    cc: ["Cc {names}", "抄送 {names}"],
    unread: ["Unread", "未读"],
    empty: ["No messages here", "这里还没有消息"],
    emptyHint: [
      "Write to a colleague with New message, or ask in chat.",
      "点击“写消息”联系同事，或在对话中让助手代写。",
    ],
    noMatch: ["No message matches.", "没有匹配的消息。"],
  },
  files: {
    upload: ["Upload", "上传"],
    empty: ["No files yet", "还没有文件"],
    emptyHint: [
      "Upload text or Markdown files, and you can search and read them in chat.",
      "上传文本或 Markdown 文件后，即可在对话中搜索和阅读。",
    ],
    found: ["Documents about “{query}”", "与“{query}”相关的文档"],
    noMatch: ["No document matches. Try other words.", "没有匹配的文档，请换个关键词试试。"],
    line: ["line {number}", "第 {number} 行"],
    fromStart: ["Read from the start", "从头阅读"],
    next: ["Read on", "继续阅读"],
  },
} satisfies Strings;
