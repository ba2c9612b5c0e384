import { isHedged, isQuestion } from "./doubts";
import { APOSTROPHE, COLON, everywhere, firstMatch, fragment, HAN, pattern, stripAll } from "./patterns";
import { stripClosing } from "./politeness";
import { call, form, type Request, type Understanding } from "./types";

const CONTACTS = fragment`(?:my |the )?(?:contacts|contact list|address book)\b`;
const CONTACTS_ZH = fragment`(?:我的)?(?:通讯录|联系人(?:列表)?)(?:里面?|中)?`;
const DETAIL = fragment`
  (?:e-?mail(?: address)?|address|(?:(?:tele)?phone|mobile|cell)(?: number)?|number|contact(?: details| info(?:rmation)?)?)\b`;
const DETAIL_ZH = fragment`(?:电话|手机)(?:号码?)?|号码|(?:电子)?邮箱(?:地址)?|邮件地址|联系(?:方式|电话)`;
const WHO = fragment`(?<who>(?:[\p{L}.\-]+ ){0,2}[\p{L}.\-]+?)`;
const ASK = fragment`(?:what(?:${APOSTROPHE}s| is)|(?:give|get|tell|show) me|do (?:i|we|you) have|i need|find|get|look up)(?: the| an?)? `;
const ASK_ZH = fragment`(?:查询|查找|搜索|告诉我|有没有|[查找搜看]{1,2})(?:一?下)?`;

const LOOK_UP = [
  pattern`^${ASK}?${DETAIL} (?:of|for) ${WHO}$`,
  pattern`^${ASK}?(?!(?:tell|send|e-?mail|ping|dm|give|ask|remind|let|notify|text|message|read|open|show|check|forward|fwd|archive|trash|delete|save|add|update|change|call|what|did|answer|reply) )${WHO}['’]s? (?:work )?${DETAIL}(?: and ${DETAIL})?$`,
  pattern`^how (?:do|can) i (?:reach|contact) ${WHO}$`,
  pattern`^(?:find|look up|search for) ${WHO} in ${CONTACTS}$`,
  pattern`^(?:search ${CONTACTS}(?: for)?|(?:find|look up) (?:the )?(?:contact|person|colleague)|who (?:do i know|works) at) ${WHO}$`,
  pattern`^(?:(?:show|list|open)(?: me)?(?: all)? )?${CONTACTS}$`,
  pattern`^${ASK_ZH}?(?<who>[^告发给把打提记改存，,]{2,20}?)的? ?${DETAIL_ZH}(?:和${DETAIL_ZH})?是?(?:多少|什么|啥)?$`,
  pattern`^(?:怎么|如何)联系(?<who>.{2,20})$`,
  pattern`^(?:在${CONTACTS_ZH}${ASK_ZH}|${ASK_ZH}${CONTACTS_ZH}) ?${COLON}? ?(?<who>.{0,20})$`,
];
const WHO_IS = [
  /^[Ww]ho(?:'s| is) (?<who>\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)?)$/u,
  pattern`^(?<who>(?![你我他她这那])${HAN}{2,3})是谁$`,
];

export function findPeople(request: Request): Understanding | null {
  const found = firstMatch(stripClosing(request.text, true), [...LOOK_UP, ...WHO_IS]);
  return found ? call("find_people", { query: found.who?.replace(/^(?:the|my|our) /i, "") }) : null;
}

const SAVE = [
  pattern`^(?:(?:add|save|create)(?: an?)?(?: new)?|new) contact\b(?: for| called| named)? ?${COLON}?(?<details>.*)$`,
  pattern`^(?:add|save|put) (?<details>.+?) (?:(?:to|in|into) ${CONTACTS}|as an? (?:new )?contact\b)(?<more>.*)$`,
  pattern`^(?:添加|新建|新增|创建|保存|[加存记建])(?:一下)?(?:一?[个位])?新?联系人 ?${COLON}?(?<details>.*)$`,
  pattern`^(?:把|将)(?<details>.+?)(?:添加|保存|[加存记])(?:[到进入为成])${CONTACTS_ZH}(?<more>.*)$`,
];
/** These may be about a contact that exists, so they get a form. */
const TELLS = [
  pattern`^(?:save |remember )?${WHO}['’]s (?:new )?(?<more>${DETAIL}(?: is| as| ?${COLON})? .*[\d@].*)$`,
  pattern`^(?:保存|存一?下)?(?<who>${HAN}{2,4}?)的(?<more>${DETAIL_ZH}[是为:：]? ?[\w+].*)$`,
];
const labelled = (label: string, value: string): RegExp =>
  pattern`(?:(?:\b(?:with|and|his|her) ){0,2}的?${label}(?: is| as|[是为])? ?${COLON}? ?)?(?<value>${value})`;
const EMAIL = labelled(
  fragment`\be-?mail(?: address)?|邮箱(?:地址)?|邮件`,
  fragment`[\w.+\-]{1,64}@[a-z\d\-]+(?:\.[a-z\d\-]+)+`,
);
const PHONE = labelled(
  fragment`\b(?:(?:tele)?phone|mobile|cell|tel|number)(?: number)?|(?:电话|手机)(?:号码?)?`,
  fragment`\+?(?:\(\d{1,4}\)|\d)[\d\s().\-]{4,24}\d`,
);
const COMPANY = pattern`(?:\b(?:company ?${COLON}?|works at|from|at) |(?:公司|单位)(?:[是为]|${COLON}|\s) ?)(?<value>[^,，;；|()]{1,60})`;
const JOB = pattern`(?:\b(?:job )?title ?${COLON}? |(?:职位|职务)(?:[是为]|${COLON})? ?)(?<value>[^,，;；|()]{1,60})`;
const AROUND_NAME = pattern`^(?:[\s,，;；:：|()（）<>]|name\b|姓名|名字[是叫]?|叫)|(?:[\s,，;；:：|()（）<>]|\b(?:with|and))$`;
const NAME = pattern`^(?!(?:him|her|them|it|this|that|an?|the|my|all|every\w*|\w+ing)\b|[他她这那所])(?:(?:[\p{Script=Latin}.'’\-]+ ){0,3}[\p{Script=Latin}.'’\-]+|${HAN}{2,4})$`;

export function saveContact(request: Request): Understanding | null {
  const text = stripClosing(request.text, request.askedPolitely);
  const asked = firstMatch(text, SAVE);
  const groups = asked ?? firstMatch(text, TELLS);
  if (!groups || isQuestion(text)) return null;

  let rest = `${groups.details ?? groups.who ?? ""}|${groups.more ?? ""}`;
  const take = (field: RegExp): string[] => {
    const values = [...rest.matchAll(everywhere(field))].map((match) => match.groups!.value!.trim());
    rest = rest.replace(everywhere(field), "|");
    return values;
  };
  const [emails, phones, jobs, companies] = [take(EMAIL), take(PHONE), take(JOB), take(COMPANY)];
  const [name = "", ...unread] = rest
    .split(/[|,，;；]/)
    .map((piece) => stripAll(piece, AROUND_NAME))
    .filter(Boolean);
  const isSure =
    asked &&
    NAME.test(name) &&
    unread.length === 0 &&
    !isHedged(text) &&
    emails.length + phones.length > 0 &&
    [emails, jobs, companies].every((values) => values.length < 2);
  return (isSure ? call : form)("save_contact", {
    name,
    email: emails[0],
    phone: phones.length > 1 ? phones : phones[0],
    company: companies[0],
    job_title: jobs[0],
    notes: unread.join(", "),
  });
}
