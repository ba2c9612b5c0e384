import { MAIL, readMailName } from "./mail-name";
import { APOSTROPHE, fragment, labelOf, pattern } from "./patterns";
import { stripClosing } from "./politeness";
import { TASK, TASK_ZH } from "./task-words";
import { call, type Request, type Understanding } from "./types";

const ANSWER = fragment`(?:answer(?:s|ed|ing)?|repl(?:y|ies|ied|ying)|respon(?:d|ded|ding|ses?)|(?:get|got|gotten|written|write|hear|heard) back)\b`;
const NOT = fragment`(?:(?:has|have|did)(?:n${APOSTROPHE}t| not)|never|yet to|no|without)`;
const WAITING: [string, RegExp][] = [
  [
    "needs_reply",
    pattern`\b(?:(?:my|our) ${ANSWER}|${ANSWER} from me\b|waiting (?:on|for) me\b|i (?:still )?owe\b.*${ANSWER})|[等待要需]我.{0,2}[回答]|^我(?:还|都)?没有?回`,
  ],
  [
    "awaiting_reply",
    pattern`^who\b.*\b(?:${NOT}|owes me)\b(?! i\b).*${ANSWER}|\b(?:a?wait(?:ing)?|my ${MAIL}|i(?:${APOSTROPHE}ve)? sent)\b.*${ANSWER}|\bi\b.*\bheard back
      |谁.{0,3}没有?(?:给我)?[回答]|等.{0,4}(?:回复|回信|答复)|没有?(?:收到|得到|人).{0,2}[回答]|没有?回复?我|我发.*[没未]有?回`,
  ],
  [
    "needs_reply",
    pattern`\b(?:needs?|requires?|have to|should|must|${NOT})\b.{0,12}\b${ANSWER}(?: to)?(?: (?:to)?\w*day| now| yet| first)?$|\bun(?:answered|replied)\b|${MAIL} to ${ANSWER}
      |(?:[待未要该]|没有?)(?:回复|答复|回(?=$|的|${MAIL}))`,
  ],
];
const ASKS = pattern`^(?:wh(?:at|ich|o)|any|show|list|find|check|do|did|is|are|have|how many|un|${MAIL})|哪|谁|什么|啥|有没有|${MAIL}$|^有`;
const NOT_MAIL = pattern`\binvit|\b${TASK}|邀请|${TASK_ZH}`;
const SENDER = pattern`\bfrom (?!me\b).+|^.+?(?=发|的)`;

const LOOK = pattern`^(?:
  (?:search|find|show|check|read|list|open|get|see|look|pull up|any(?:thing)?|what(?:${APOSTROPHE}s)?|which|how many)\b(?: (?:for|at|up|through)\b)?
  |(?:查看|查找|查询|搜索|显示|列出|[查看找搜]{1,2})(?:一?下)?
)`;
const ABOUT_MESSAGES = pattern`
  ^(?:(?:search|find|show|check|read|list|open|get|see|look|any|anything|do|did|have|got|are|is|what['’]?s?|which|how many|new|unread|my|latest|recent)
  (?: (?:me|my|the|a|all|any|i|we|have|get|got|there|in|for|at|new|unread|latest|last|recent|received|through)){0,5} )?(?:${MAIL}|inbox)
  (?:$| (?:from|about|for|regarding|mentioning|containing|with|today|do|did|have|are|i)\b)
  |\bunread\b|^(?:did|has) \S+(?: \S+)? (?:messaged?|e-?mail(?:ed)?|writ(?:e|ten)(?: to)?|sen[dt]) me\b|^(?:did|has) \S+(?: \S+)? ${ANSWER}(?: (?:to )?me)?(?: yet)?$|^(?![我你]).{2,4}回复?我了[吗没]?$|^what did \S+ (?:send|write)
  |收件箱|未读|(?:[查看搜找有新]|我的|收到|发[来给的]|来自).{0,20}${MAIL}(?:[了没有]{0,3}|有哪些)$|给我发.{0,4}${MAIL}|^新${MAIL}`;
const DRAFTS = pattern`^ ?(?:(?:me|my|the|all) )*drafts$|^我?的?草稿箱?$`;
const SEARCHED_FOR = pattern`(?<=${MAIL}|inbox) for(?! me\b)`;

/** Whatever day it names, "What needs an answer today?" is about every open thread. */
export function openThreads(request: Request): Understanding | null {
  const text = stripClosing(request.text, true);
  const side = ASKS.test(text) && !NOT_MAIL.test(text) && labelOf(text, WAITING);
  if (!side) return null;
  const { from } = side === "needs_reply" ? readMailName(SENDER.exec(text)?.[0] ?? "", request).filter : {};
  return call("search_messages", { [side]: true, from });
}

export function searchMessages(request: Request): Understanding | null {
  const text = stripClosing(request.text, true);
  if (DRAFTS.test(text.replace(LOOK, ""))) return call("search_messages", { box: "drafts" });
  const { filter, saysMail, isWhole } = readMailName(
    text.replace(LOOK, "").replace(SEARCHED_FOR, " about"),
    request,
  );
  // Without a verb, "write better emails" would be a search for "write better".
  const isNamed = saysMail && isWhole && (LOOK.test(text) || !filter.query || /\p{Script=Han}/u.test(text));
  return isNamed || ABOUT_MESSAGES.test(text) ? call("search_messages", filter) : null;
}
