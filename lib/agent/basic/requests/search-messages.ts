import { firstMatch, fragment, pattern, unquote } from "./patterns";
import { personAt } from "./people";
import { stripClosing } from "./politeness";
import { call, type Request, type Understanding } from "./types";

const MESSAGES = fragment`(?:messages?|msgs?|e-?mails?|mail|inbox|dms)\b`;
const ABOUT_MESSAGES = pattern`
  ^(?:(?:search|find|show|check|read|list|open|get|see|look|any|anything|do|did|have|got|are|is|what['’]?s?|which|how many|new|unread|my|latest|recent)
  (?: (?:me|my|the|a|all|any|i|we|have|get|got|there|in|for|at|new|unread|latest|last|recent|received|through)){0,5} )?${MESSAGES}
  (?:$| (?:from|about|for|regarding|mentioning|containing|with|today|do|did|have|are|i)\b)
  |\bunread\b|^(?:did|has) \S+(?: \S+)? (?:messaged?|e-?mail(?:ed)?|writ(?:e|ten)(?: to)?|sen[dt]) me\b|^what did \S+ (?:send|write)
  |收件箱|未读|(?:[查看搜找有新]|我的|收到|发[来给的]|来自).{0,20}(?:消息|邮件|私信|留言)(?:[了没有]{0,3}|有哪些)$|给我发.{0,4}(?:消息|邮件)|^新(?:消息|邮件)`;
const UNREAD = pattern`\b(?:unread|new)\b|未读|没[读看]|新的?(?:消息|邮件)`;
const SENDER = [
  pattern`(?:\bfrom |^(?:what did|did|has) |来自 ?)(?<who>.+)`,
  pattern`^(?:查看|查找|搜索|[查看找搜]{1,2}|有没有|有)?(?:一?下)? ?(?<who>.+?)(?:有没有)?(?:给我)?(?:发|的)`,
];
const TOPIC = [
  pattern`\b(?:about|regarding|mentioning|containing|${MESSAGES} for(?! me\b)) (?:the )?(?<topic>.+?)(?: from .+)?$`,
  pattern`(?:关于|有关|包含|提到)(?<topic>.+?)的?(?:消息|邮件)`,
];

export function searchMessages(request: Request): Understanding | null {
  const text = stripClosing(request.text, true);
  if (!ABOUT_MESSAGES.test(text)) return null;
  const sender = personAt(firstMatch(text, SENDER)?.who ?? "", request.people);
  const topic = firstMatch(text, TOPIC)?.topic;
  return call("search_messages", {
    unread: UNREAD.test(text.replace(topic ?? "", "")) || undefined,
    from: sender && (sender.known || /^\p{Lu}/u.test(sender.name)) ? sender.name : undefined,
    query: topic && (unquote(topic) ?? topic),
  });
}
