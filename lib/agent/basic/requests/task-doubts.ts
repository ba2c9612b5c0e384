import { looksLikeDate } from "./dates";
import { isQuestion } from "./doubts";
import { APOSTROPHE, COLON, everywhere, fragment, PAUSE, pattern } from "./patterns";
import { DATE } from "./task-slots";
import { LEVEL, TASK, TASK_ZH } from "./task-words";

// Signs that what is left as a task's title is not only its title.

const ENDS_WITH_NOUN_ZH = pattern`(?:${TASK_ZH}|提醒)$`;
const ANY_DATE = pattern`${DATE}`;
/** A date that plainly says which thing is meant: "Monday's notes", "the Friday demo", 周一的会议. */
const DESCRIBING_DATE = everywhere(
  pattern`${DATE}(?:['’]s|的|份)|(?:\b(?:from|of|about|since|the|our|my|to) |改到|推迟到|挪到)${DATE}`,
);
/** "sort by name" and "send by post" set no deadline. */
const BY_WHEN = fragment`
  (?<!\b(?:sort|group|filter|rank|split|down|stop|drop)\b.{0,40})by(?! (?:e-?mail|phone|hand|post|region)\b)`;
const UNREAD_DEADLINE_EN = fragment`
  \b(?:${BY_WHEN}|before|until|deadline|due(?! diligence)|sometime|someday|at some point)\b|\b(?:or|and) ${DATE}
  |\b(?:soon|later|next \w+|in the (?:morning|afternoon|evening)|after (?:lunch|work|the \w+)|end of \w+(?: \w+)?)$`;
const UNREAD_DEADLINE_ZH = fragment`
  ^(?:[上中下]午|[早晚]上|下班|.{1,6}(?<![售最落幕提目当])[前后](?![台端续期往勤景]))
  |[之以]前|截止|[^提目当向眼售]前(?:完成|做完|提?交|搞定|把|$)|过[几两]天|改天|有空|[一待等]会儿?|稍后|晚点`;
const CHOICE_OF_DATES = fragment`${DATE} ?(?:or\b|或|还是)`;
const UNREAD_PRIORITY = fragment`
  \bpriority(?: ?${COLON}|$)|(?<!${LEVEL}[\-\s])\bpriority \S+$|${PAUSE} ?\S+ priority|\bp[0-4]$|优先级(?:.{0,3}$|${COLON})`;
const UNREAD_ASSIGNEE = fragment`\bassign(?:ed)? (?:it )?to\b`;
const UNREAD_SLOT = pattern`
  ${UNREAD_DEADLINE_EN}|${UNREAD_DEADLINE_ZH}|${CHOICE_OF_DATES}|${UNREAD_PRIORITY}|${UNREAD_ASSIGNEE}`;
const REFERS_BACK = pattern`\b(?:the|that|this) (?:thing|above)\b|\bwhat we\b|刚才|[这那]件事|上面`;
const NO_TITLE = pattern`^(?:it|this|that|them|something|stuff|me|list|tasks?|please|[这那]个|这件事|一下|了|[\p{P}\s]*)$
  |^(?:and|or|is|was|how|what|when|if|not|each|every|everything|all|both)\b|^\w+ (?:it|this|that|them|so)$|^.{1,2}[这那][个事]$|^(?:不要|不用|别|是什么|怎么|如何|功能|失败|不了|要怎么|有什么|时)`;
/** "to do: nothing today" reports that there is no task. */
const NOTHING_TO_DO = pattern`
  ^(?:nothing|none|nil|no|n/a|tb[cd]|nope)\b|^(?:暂时?|目前|现在|还|都)?(?:没有|没事|没啥|没什么|[没无空]了?$|无事|待定)`;
/** Part of the command is still in the title: "a task for me to call Sam". */
const UNREAD_COMMAND = pattern`^(?:an? |new ){1,2}${TASK}|^一?[个条项]${TASK_ZH}`;
/** Talk about tasks, or a plea to be told something: "create task doesn't work", "remind me the password". */
const REMARK = pattern`
  ^[^:："“]*?\b${TASK} (?!to\b|that\b|called\b|for\b|about\b|due\b)(?:\w+ ){0,2}(?:is|isn${APOSTROPHE}t|was|does(?:n${APOSTROPHE}t)?|won['’]t|fails|failed|not|broken)\b
  |\bremind me (?:the|my|an?|\w+['’]s) |^[^:：]*${TASK_ZH}[^:：,，\s]{0,8}(?:不了|不能|失败|报错|在哪|没反应|[吗么呢])|^记得.*(?:哪|什么|谁)|${TASK}[?？]`;
/** A clause that is no slot may change the request in any way. The commas of "milk, eggs and bread" start none. */
const FURTHER_CLAUSE = pattern`[，；;。]|(?<!\b(?:dr|mr|ms|mrs|vs|no|inc|st|\w))[.!?] |,(?!\d{3}| ?(?:\S+,| ?(?:\S+ ){1,2}(?:and|&) |and \S+$))`;
/** How a thing to do begins. */
const ACTION_ZH = pattern`^(?:
  [写买做交发寄送订约找查看改修打取拿去给跟和把向催问回还报签审学读补换开办整清联准提完更检核确安处制编采预备收申续缴付统汇复测部优设拜参组通盘归扫]
  |[a-z\d])`;
const ENDS_AS_REMARK_ZH = pattern`(?:了|不[开动到上见对行好]|[很太真好][慢难卡烦]|麻烦)$`;

/** With nothing between noun and title, 新建任务写周报 names a task and 新建任务很慢 talks about making one. */
export function runsOnFromNoun(title: string, text: string): boolean {
  const at = text.lastIndexOf(title);
  const touchesNoun = at > 0 && ENDS_WITH_NOUN_ZH.test(text.slice(0, at));
  return touchesNoun && (!ACTION_ZH.test(title) || ENDS_AS_REMARK_ZH.test(title));
}

export function isDoubtfulTitle(title: string, hasDeadline: boolean): boolean {
  const mayHideDeadline = !hasDeadline && ANY_DATE.test(title.replace(DESCRIBING_DATE, ""));
  const signs = [FURTHER_CLAUSE, UNREAD_SLOT, UNREAD_COMMAND, REFERS_BACK, NO_TITLE, NOTHING_TO_DO];
  return (
    mayHideDeadline || looksLikeDate(title) || isQuestion(title) || signs.some((sign) => sign.test(title))
  );
}

export function isRemark(text: string): boolean {
  return REMARK.test(text);
}
