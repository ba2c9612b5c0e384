import { isHedged, isQuestion } from "./doubts";
import { firstMatch, fragment, pattern, QUOTED, unquote } from "./patterns";
import { stripClosing } from "./politeness";
import type { Request, Understanding } from "./types";

const THING = fragment`(?:file|document|folder|directory)`;
const THING_ZH = fragment`(?:这[个份])?(?:文件夹|目录|文件|文档)`;
const WHAT = fragment`(?:the |my )?(?:(?<before>${THING})(?: called| named)? )?(?<name>${QUOTED}|.+?)(?: (?<after>${THING}))?`;
const WHAT_ZH = fragment`(?<before>${THING_ZH})? ?(?<name>${QUOTED}|.+?) ?(?<after>${THING_ZH})? ?`;
const TARGET = fragment`(?<target>${QUOTED}|.+?)`;
const TEAM = fragment`(?:(?:the|my|our)(?: whole)? )?(?:team|colleagues)|every(?:one|body)`;
const TEAM_ZH = fragment`(?:整个|我的)?团队|大家|所有人|同事们`;

const DELETE = [
  pattern`^(?:delete|remove|trash) ${WHAT}$`,
  pattern`^(?:move|put) ${WHAT} (?:to|in|into) (?:the )?(?:trash|bin)$`,
  pattern`^(?:删除|删掉)${WHAT_ZH}$`,
  pattern`^[把将] ?${WHAT_ZH}(?:删除|删掉|删了|(?:移动?|放)[到进入]回收站)$`,
];
const SHARE = [
  pattern`^share ${WHAT} with ${TEAM}$`,
  pattern`^(?:[把将] ?${WHAT_ZH}(?:共享|分享)[给到]${TEAM_ZH})$`,
  pattern`^(?:共享|分享)${WHAT_ZH}[给到]${TEAM_ZH}$`,
];
const RENAME = [
  pattern`^rename ${WHAT} (?:to|as) ${TARGET}$`,
  pattern`^[把将] ?${WHAT_ZH}(?:重命名|改名|更名|的名字改)[为成叫] ?${TARGET}$`,
  pattern`^重命名${WHAT_ZH}[为成] ?${TARGET}$`,
];
const MOVE = [
  pattern`^(?:move|put) ${WHAT} (?:to|in|into) (?:the |my |a new )?(?:(?<into>folder|directory)(?: called| named)? )?${TARGET}(?<inside> folder| directory)?$`,
  pattern`^[把将] ?${WHAT_ZH}(?:移动|[移挪放])[到至进入] ?(?<into>文件夹)? ?${TARGET} ?(?<inside>文件夹|目录)?(?:里面?|[中下])?$`,
  pattern`^移动${WHAT_ZH}[到至] ?(?<into>文件夹)? ?${TARGET} ?(?<inside>文件夹|目录)?(?:里面?|[中下])?$`,
];
const SHAPES = { delete: DELETE, share: SHARE, rename: RENAME, move: MOVE };

const FILE_NAME = pattern`^[^@]+\.(?!(?:com|org|net|io|cn|am|pm)$)[a-z][a-z\d]{1,7}$`;
const FOLDER = pattern`folder|directory|文件夹|目录`;
const SOMETHING_ELSE = pattern`
  \b(?:task|to-?do|event|reminder|contact|e-?mail|message|attachment)s? |任务|待办|日程|提醒|联系人|邮件|消息`;
/** More words after a new name, as in "to b.md for now". */
const RUNS_ON = pattern`\.[a-z][a-z\d]{1,7}(?:\s|[^\x00-\x7f])|[,，;；]|\b(?:and|but) |并且?|再`;

export function changeFile(request: Request): Understanding | null {
  const text = stripClosing(request.text, request.askedPolitely);
  if (isQuestion(text)) return null;
  for (const verb of ["delete", "share", "rename", "move"] as const) {
    const { name: named, before, after, target = "", into, inside } = firstMatch(text, SHAPES[verb]) ?? {};
    if (!named) continue;
    const name = unquote(named) ?? named;
    // "Delete the budget document" may as well mean a task of that name.
    const isFile = before ?? (FILE_NAME.test(name) || FOLDER.test(after ?? ""));
    if (!isFile || (!before && SOMETHING_ELSE.test(named))) return null;
    return {
      ...{ kind: "change-file", verb, name, target: unquote(target) ?? target },
      namesFolder: Boolean(into ?? inside),
      isSure: !isHedged(text) && (unquote(target) !== undefined || !RUNS_ON.test(target)),
    };
  }
  return null;
}
