import type { Strings } from "./strings";

export const OFFICE = {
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
