import { fragment, pattern, QUOTED, unquote } from "./patterns";
import { stripClosing } from "./politeness";
import { call, type Request, type Understanding } from "./types";

const READ = fragment`
  (?:read|open|show|display|view|cat|print|pull up|what['’]?s in|what is in|what does)(?: me)?(?: the)?(?: contents? of)?(?: the)?(?: (?:file|document))? 
  |(?:读取|阅读|读|打开|查看|看看?|显示)(?:一?下)?(?:文件|文档)? ?`;
const READ_FILE = pattern`^${READ}(?<path>${QUOTED}|.+?)(?: say| file| ?的内容| ?这个文件| ?文件)?$`;
const FILE_NAME = pattern`\.(?:md|markdown|txt|csv|tsv|json|pdf|docx?|xlsx?|pptx?|html?|log)$`;
const LIST_FILES = pattern`
  ^(?:(?:list|show|see|view|browse|what|which|are|me|all|of|my|the|our|uploaded) ){0,6}(?:files|documents|docs|file list)
  (?: (?:do (?:i|we) have|are there|have i (?:got|uploaded)|are available|i have))?$|^ls$
  |^(?:列出|列|显示|查看|看看?|一?下|我们?|都|现在|上传了|有?哪些|有什么|所有|全部|的){0,6}(?:文件|文档)(?:列表|清单|有哪些)?$`;

export function files(request: Request): Understanding | null {
  const text = stripClosing(request.text, true);
  if (LIST_FILES.test(text)) return call("list_files", {});
  const named = READ_FILE.exec(text)?.groups?.path ?? "";
  const path = unquote(named) ?? named;
  return FILE_NAME.test(path) ? call("read_file", { path }) : null;
}
