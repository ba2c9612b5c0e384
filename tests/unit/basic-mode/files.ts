import type { FileChange } from "@/lib/agent/basic/requests/types";
import { NO_WRITE, type Phrasing, remove } from "./expectations";

const change = (verb: FileChange["verb"], name: string, target = "", namesFolder = false): FileChange => ({
  ...{ kind: "change-file", verb, name, target, namesFolder, isSure: true },
});

export const FILES: Phrasing[] = [
  ["rename plan.md to roadmap.md", change("rename", "plan.md", "roadmap.md")],
  [
    'Please rename "Road to Rome.docx" to "Rome and back".',
    change("rename", "Road to Rome.docx", "Rome and back"),
  ],
  ["rename the folder drafts to old", change("rename", "drafts", "old")],
  ["move Q3 report.pdf to archive", change("move", "Q3 report.pdf", "archive")],
  ["can you put plan.md in the archive folder?", change("move", "plan.md", "archive", true)],
  ["delete file notes", change("delete", "notes")],
  ["delete notes/old.md", change("delete", "notes/old.md")],
  ["delete the drafts folder", change("delete", "drafts")],
  ["move plan.md to the trash", change("delete", "plan.md")],
  ["share plan.md with the team", change("share", "plan.md")],
  ["把 计划.md 重命名为 路线图.md", change("rename", "计划.md", "路线图.md")],
  ["把预算.xlsx移到归档文件夹里", change("move", "预算.xlsx", "归档", true)],
  ["删除文件 计划.md", change("delete", "计划.md")],
  ["把文件夹草稿删掉", change("delete", "草稿")],
  ["把计划.md共享给团队", change("share", "计划.md")],
  ["delete task review plan.md", remove("review plan.md")],
  ["delete plan.md?", NO_WRITE],
  ["rename a.md to b.md and share it", NO_WRITE],
  ["move a.md to archive if it is old", NO_WRITE],
  ["share plan.md with Mira", NO_WRITE],
];
