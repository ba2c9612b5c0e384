import { datesIn } from "./dates";
import { APOSTROPHE, COLON, firstMatch, fragment, labelOf, pattern, QUOTED, stripAll } from "./patterns";
import { stripClosing } from "./politeness";
import { call, form, type Request, type Understanding } from "./types";

const MINUTES = fragment`meeting (?:notes?|minutes|docs?|documents?|records?)|minutes`;
const SPECS = fragment`(?:tech(?:nical)? )?(?:specs?|specifications?)`;
const ANY_DOCUMENT = fragment`documents?|documentation|docs?|files?|notes|papers?|materials?|knowledge base|anything|everything|something|info(?:rmation)?`;
const COLLECTION = fragment`(?:${MINUTES}|${SPECS}|reports?|${ANY_DOCUMENT})(?: (?:documents?|docs?|files?))?\b`;
const MINUTES_ZH = fragment`会议(?:纪要|记录|笔记|文档)|纪要`;
const SPECS_ZH = fragment`(?:技术|需求)?(?:规格说明书?|规格书?|规范)(?:文档)?`;
const ANY_DOCUMENT_ZH = fragment`文档|文件|资料|材料|内容|知识库|文章`;
const COLLECTION_ZH = fragment`${MINUTES_ZH}|${SPECS_ZH}|报告|${ANY_DOCUMENT_ZH}`;

const SEARCH = fragment`
  (?:(?:docs?|documents?|files?) search|search|find|look(?:ing)? (?:for|up|through|in)|i${APOSTROPHE}m looking for|lookup|locate|dig up|grep
  |(?:i )?(?:can${APOSTROPHE}t|cannot) (?:find|locate))\b
  |搜索|搜寻|搜一搜|找一找|(?:搜搜|找找)看?|搜|查找|检索|寻找|找出|找到|我?(?:找不[到着]|没找到)|我?在?找`;
const FETCH = fragment`
  (?:show|get|give|pull up|bring up|open|read|list|fetch|check|see|i need|i want|where(?:${APOSTROPHE}s| is| are| can i find| did we)
  |(?:do|did) (?:we|i|you) have|(?:is|are) there|have we got|got|which|what(?:${APOSTROPHE}s| is| are)?|any)\b
  |[翻调]一?[下翻]|了解|咨询|知道|阅读|查询|查看|[查调翻]阅|调取|查一查|查查?|看看?|打开|列出|显示|调出|有没有|是否有|有无|有哪些|哪[里儿](?:有|(?:能|可以)[找看查]到?)?|哪[些个份篇]|(?:咱们|我们|公司)有(?:没有)?|我?需要(?=.+的)(?![写做改发交把给])|有(?!关(?!于))`;
/** Chinese may name the thing first: 合同模板帮我找出来. */
const CLOSING_SEARCH_ZH = fragment`
  [,，]?(?:你?(?:能不能|可以|能)|麻烦|请)?(?:帮我|给我|帮忙)?(?:[搜找查调翻](?:一?下|出来|给我)|找一?找|搜一?搜|查一?查|看一?[看下]|发给?我(?:一下|一份|看看)?)(?:给我)?$`;
const WHERE_ZH = fragment`(?:[放存]?在|[去从到])哪[里儿]?(?:能|可以)?(?:查看|下载|[看查找]到?|有)?了?$`;
const SEARCHES = pattern`^${SEARCH}|^(?:在|从).{0,8}(?:${SEARCH})`;
const FETCHES = pattern`^${FETCH}|${WHERE_ZH}|有哪些$|有$|${CLOSING_SEARCH_ZH}`;
const NAMES_DOCUMENT = pattern`
  \b(?:${MINUTES}|${SPECS}|reports?|documents?|documentation|docs?|files?|notes|polic(?:y|ies)|handbook|manual|guide|guidelines|roadmap|proposal|contract|deck|slides|presentation|memo|template|instructions|procedures?|checklist|agreement|faq|wiki|knowledge base
  |(?:marketing|project|business|launch|floor|test|action|hiring) plans?|strategy|charts?|diagrams?|spreadsheets?|forms?|pdfs?|code of conduct|charter|playbook|runbook|sop|price list|brochure|(?:white )?papers?)\b
  |\b(?:anything|something|info|information) (?:about|regarding)\b|\bmention(?:s|ed)?\b|\ba copy of\b
  |${MINUTES_ZH}|${SPECS_ZH}|文档|文件|资料|材料|报告|[财年月日简]报|手册|制度|政策|方案|合同|路线图|指南|模板|周报|提到|规定|流程|办法|准则|守则|协议|说明书|教程|幻灯片|ppt
  |(?:架构|流程|结构|设计|示意)图|[报附]表|表[格单]|(?:申请|报销|报价)[单表]|[计企]划书|白皮书|章程|条例|细则|须知|预案`;
const OTHER_THINGS = pattern`
  \b(?:my|our) (?:next )?(?:calendar|schedule|meetings|meeting$|tasks|to-?dos)\b|^(?:\S+ ){1,3}(?:tasks|to-?dos|meetings|events)\b(?! notes)
  |\b(?:a|some|free) (?:time|slot)\b|^find out\b|\b(?:web|internet|google|online)$|(?:日程|日历|任务|待办|的会议?|安排)$|个?时间`;

const ABOUT = fragment`
  (?:(?:that|which) )?(?:about|on|for|from|regarding|re|concerning|related to|relating to|contain(?:s|ing)?|mention(?:s|ing)?(?: of)?|with|matching
  |cover(?:s|ing)?|explain(?:s|ing)?|describ(?:es|ing)|discuss(?:es|ing)?|includ(?:es?|ing)|(?:talks?|talking|says?) about|called|named|titled|(?:do we have|are there) (?:on|about))\b`;
const ABOUT_ZH = fragment`关于|有关|包含了?|含有|带有?|提到[了过]?|提及|涉及|关键[词字][是为]?|[和跟与](?=.+[相有]关)`;
const VERB = pattern`^(?:${SEARCH}|${FETCH})(?:一?下)?`;
const FILLER = pattern`
  ^(?:a copy of|me|for|in|through|across|all|any|some|of|the|my|our|an?|do)\b(?!-)|^${COLON}|^(?:有没有|是否有)|^(?:所有|全部|一?[份篇]|最新版?)的?|^[在从](?=${COLLECTION_ZH})
  |\b(?:for me|kept|stored|saved|located)$|${WHERE_ZH}|^(?:我们|咱们)?公司(?:的|对于?|(?=关于))|有(?:什么|啥|哪些)(?:规定|要求|政策)$|(?:有哪些|有没有|的(?:说明|介绍)|(?<!所)有)$|${CLOSING_SEARCH_ZH}|^把`;
const SCOPED = [
  pattern`^(?:does |did )?(?:the |our )?(?:\S+ ){1,3}says? (?:about|on|regarding) (?<query>.+)`,
  pattern`^(?<scope>${COLLECTION})(?: ${ABOUT}| ?${COLON}) ?(?<query>.+)`,
  pattern`^(?<query>.+) (?:in|across|among|within|from) (?:all )?(?:the |my |our )?(?<scope>${COLLECTION})$`,
  pattern`^(?<scope>docs|documents|files) (?<query>.+)`,
  pattern`^(?<query>.+) (?<scope>documents?|docs?|files?|${MINUTES})$`,
  pattern`^(?<scope>${COLLECTION_ZH})(?:库?[里中]面?|${COLON}|[,，\s]|(?=${ABOUT_ZH}|[写说讲][了着到]))(?:有没有|有|${SEARCH}|查一?查|查询?)?(?:一?下)?(?<query>.+?)(?:的(?:${ANY_DOCUMENT_ZH}|部分|地方)?)?$`,
  pattern`^.{2,8}[里中]面?(?:关于|有关)(?<query>.+?)的(?:${ANY_DOCUMENT_ZH}|部分|规定|条款)$`,
  pattern`^(?:[和跟与](?=.+[相有]关))?(?<query>.+?)(?:(?:相关|有关|方面)的?|的)(?:所有)?(?<scope>${COLLECTION_ZH})$`,
  pattern`^(?<query>.+?)(?<scope>${ANY_DOCUMENT_ZH}|${MINUTES_ZH})$`,
];
const AROUND_QUERY = pattern`
  ^(?:the (?:words?|terms?|phrase|keyword)|keyword|mentions of|references to|the|our|an?) |^${ABOUT_ZH}|^[写说讲][了着过到的]|^讲(?=怎么|如何)|^${COLON}
  |^(?:anything|something|everything) ${ABOUT}|是?怎么[说写]的?$
  | (?:in (?:it|them)|mentioned)$|(?:这个词|关键[词字]|字样)$`;
const PREPOSITION = pattern`^(?:for|on|at|in|during)(?: the)? `;
const FIRST_QUOTED = pattern`${QUOTED}`;
const ONLY_COLLECTION = pattern`^(?:${COLLECTION}|${COLLECTION_ZH})$`;
const ONLY_ANY_DOCUMENT = pattern`^(?:${ANY_DOCUMENT}|${ANY_DOCUMENT_ZH})$`;
const OPENS_WITH_COLLECTION = pattern`^${COLLECTION}(?: ${ABOUT}| ?${COLON})|^(?:关于|有关).+${COLLECTION_ZH}$|^${COLLECTION_ZH}[里中]`;
const LOOSE = [
  pattern`^(?=.*[搜找查]).*?(?<what>${QUOTED})`,
  pattern`^(?:fetch|retrieve|pull up|bring up) (?<what>.+)`,
  pattern`^哪[里儿](?:有|能找到|可以找到)(?<what>.+?)(?:的(?:说明|介绍))?$`,
  pattern`\b(?:search(?:ing)?|find|look(?:ing)? (?:for|up))\b(?! (?:out|an? (?:time|slot)))(?<what>.+)`,
  pattern`\b(?<what>(?:${MINUTES}|${SPECS}|reports?|documents?|docs?|files?|notes) ${ABOUT}.+|(?:anything|something|info|information) (?:on|about) .+)`,
  pattern`^(?:where|what|did|have|do)\b.*\b(?:write|wrote|written|documented|decided?|say|said|know|have|got) (?:about|on|regarding) (?<what>.+)`,
  pattern`(?:^查(?:询|查|阅)?|搜索?|查找)(?:一?下)?(?!.*天气|一?下$)(?<what>.+)`,
  pattern`^(?:把|我?需?要|给我)?(?<what>.+${COLLECTION_ZH})(?:[发给]我|找|调|有|在|放)`,
];
/** How the office works is in its documents. How the assistant works is not. */
const HOW_TO = [
  pattern`^(?:how (?:(?:do|can|should) (?:i|we)|to)|what(?:${APOSTROPHE}s| is| are) (?:the|our) (?:rules?|process|steps|requirements?|limits?) (?:on|for|about|to)) (?<what>.+)`,
  pattern`^(?:怎么|怎样|如何)(?![样办了回])(?<what>.{2,20})$`,
  pattern`^(?<what>.{2,12}?)[要该]?(?:怎么|如何)(?:报销|申请|办理|审批|计算|算|请|规定)的?$`,
  pattern`^(?<what>.{2,12}?)有(?:什么|啥|哪些)(?:要求|规定|标准|限制)$`,
  pattern`^(?<what>.{2,12}(?:标准|要求|额度|上限|补贴|条件))[是有]?(?:多少|什么|啥)$`,
  pattern`^我?(?<what>.{0,8}(?:假|试用期|补贴|补助|津贴|加班费))(?:一共|总共|一年|每年|最多)?(?:[是有]|(?:能|可以)[休请报])?(?:多少|多久|多长|几)`,
  pattern`^how (?:many|much|long) (?:is (?:the |our )?)?(?<what>.*\b(?:days?|leave|pto|vacation|holidays?|allowance|per diem|probation|notice period))\b(?: (?:do|can|am|are) (?:i|we|employees|staff)\b|$)`,
];
const ABOUT_THE_ASSISTANT = pattern`
  \b(?:tasks?|to-?dos?|remind\w*|messages?|send|tell|calendar|you|this|it|deskhand)\b|任务|待办|提醒|消息|告诉|通知|日程|你|这个`;
const AROUND_NAME = pattern`^(?:need|want)\b|^(?:我?需要|我要|(?:我们|咱们)?公司的)|(?:是什么|是啥|是?怎么?样的?|怎么[说写]的|给我看(?:看|一?下)?)$`;
const DOCUMENT_NAME = pattern`^(?:\S+ ){0,5}\S{0,20}${NAMES_DOCUMENT.source}$`;
const ACTS_ON_DOCUMENT = pattern`
  ^(?:write|draft|create|make|edit|update|delete|remove|send|share|print|upload|translate|summari[sz]e|sign|i|we)\b
  |^(?:我|把|给|写|起草|创建|新建|做|生成|修改|更新|删|发|分享|打印|上传|翻译|总结|签)`;
const TYPES: [string, RegExp][] = [
  ["meeting", pattern`${MINUTES}|${MINUTES_ZH}`],
  ["spec", pattern`${SPECS}|${SPECS_ZH}`],
  ["report", pattern`report|报告`],
];

export function searchDocuments(request: Request): Understanding | null {
  const text = stripClosing(request.text, true);
  const namesDocument = NAMES_DOCUMENT.test(text);
  const isAsked =
    SEARCHES.test(text) || (FETCHES.test(text) && namesDocument) || OPENS_WITH_COLLECTION.test(text);
  const quoted = FIRST_QUOTED.exec(text)?.[0].slice(1, -1);
  if (!isAsked || (OTHER_THINGS.test(text) && !namesDocument && !quoted)) return null;

  const object = stripAll(text.replace(VERB, ""), FILLER);
  // A type narrows the search only as the place to look ("reports about X"), not as part of a name ("the Q3 report").
  const { scope = "", query = object } =
    (ONLY_COLLECTION.test(object) ? undefined : firstMatch(object, SCOPED)) ?? {};
  const words = quoted ?? stripAll(query, AROUND_QUERY);
  // "anything on Thursday?" asks about the day.
  if (
    !namesDocument &&
    !SEARCHES.test(text) &&
    datesIn(words.replace(PREPOSITION, ""), request)[0]?.index === 0
  )
    return null;
  const doc_type = labelOf(scope, TYPES);
  if (words.length < 2 || (!quoted && ONLY_ANY_DOCUMENT.test(words)))
    return form("search_documents", { doc_type });
  return call("search_documents", { query: words, doc_type });
}

/** "PTO policy?" and 报销制度是什么 name a document and ask for nothing else. */
function bareDocumentName(text: string): string | undefined {
  const name = stripAll(text, AROUND_NAME);
  return DOCUMENT_NAME.test(name) && !ACTS_ON_DOCUMENT.test(name) ? name : undefined;
}

/** Weaker cues, which mean the documents only once no other tool has claimed the request. */
export function looseDocumentSearch(request: Request): Understanding | null {
  const text = stripClosing(request.text, true);
  const howTo = ABOUT_THE_ASSISTANT.test(text) ? undefined : firstMatch(text, HOW_TO)?.what;
  const what = firstMatch(text, LOOSE)?.what ?? bareDocumentName(text) ?? howTo;
  return what ? searchDocuments({ ...request, text: `search ${what}` }) : null;
}
