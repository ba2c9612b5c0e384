import { datesIn, dayOf, looksLikeDate, type Mention, MONTH, replaceDates, spanOf } from "./dates";
import { isHedged, isQuestion, repeats } from "./doubts";
import { APOSTROPHE, COLON, everywhere, fragment, PAUSE, pattern, QUOTED, unquote } from "./patterns";
import { stripClosing } from "./politeness";
import { DATE, FIRST_DATE_CODE, INTO_TITLE, MARKED_DEADLINE, noSlots, type Slots, takeFromEnd, takeFromStart } from "./task-slots";
import { LEVEL, TASK, TASK_LIST, TASK_LIST_ZH, TASK_ZH } from "./task-words";
import { call, form, type Request, type Understanding } from "./types";

const CREATE = fragment`create|creat|crate|add|make|set up|setup|set|log|put in|put down|enter|schedule|(?:i )?need|i want`;
const CREATE_ZH = fragment`创建|新建|添加|增加|新增|建立|设置|记录|安排|布置|分配|生成|录入|加上|[加建记设来派]`;
const A_NEW = fragment`(?:me )?(?:an? |another |one more |one )?(?:new |quick )?`;
const LEAD = fragment`(?<lead>.{0,40}?)`;
const REST = fragment`(?<rest>.*)`;

/** `lead` and `inner` may hold nothing but slots. The title is `title` if there is one, and otherwise in `rest`. */
const SHAPES = [
  pattern`^(?:add|put|stick|save|throw) (?<title>.+?) (?:to|on|onto|in|into) (?:my|the|our) ${TASK_LIST}${REST}`,
  pattern`^(?:add|put) (?<title>.+?) (?:to|on) (?:tasks|to-?dos?)(?: list)?\b${REST}`,
  pattern`^(?:add|put|save|log) (?<title>.+?) as (?:an? )?(?:new )?(?<inner>.{0,20}?)${TASK}${REST}`,
  pattern`^(?:add|put)(?: this)? (?:to|on) (?:my |the )?${TASK_LIST}${REST}`,
  pattern`^${LEAD}\b${CREATE} ${A_NEW}(?!(?:the|my|this|that|all)\b)(?<inner>.{0,60}?)\b(?:new )?${TASK}${REST}`,
  pattern`^(?:assign|give) ${A_NEW}(?<inner>.{0,20}?)${TASK} to (?<owner>.*)`,
  pattern`^(?:assign|give) (?!me\b)(?<person>\S+(?: \S+)?) an? (?:new )?(?<inner>.{0,20}?)${TASK}${REST}`,
  pattern`^${LEAD}\b(?:new (?<inner>.{0,20}?)${TASK}|(?:${TASK}|to do)(?= ?(?:${COLON}|-\s)| for [^:：]{1,30}${COLON}))${REST}`,
  pattern`^todo (?!list|items|for|due|today)${REST}`,
  pattern`^${LEAD}\b(?:remind|remnd|reminde) me\b(?! (?:what|when|where|who|how|why|which|of|again|if)\b)${REST}`,
  pattern`^(?:don${APOSTROPHE}t (?:let me )?forget|do not (?:let me )?forget|(?:i need to )?remember|make a note)(?<rest> to .*)`,
  pattern`^(?:note to self|jot down|note down)\b${REST}`,
  pattern`^(?:把|将)(?<title>.+?)(?:添加|加入|加|放|记|写|列|设)(?:到|进|入|在|为|成)?(?:一个)?${TASK_LIST_ZH}${REST}`,
  pattern`^(?:在|往)${TASK_LIST_ZH}${CREATE_ZH}(?:一?[个条项]|一下)?${REST}`,
  pattern`^${LEAD}${CREATE_ZH}(?:一下)?(?:一?[个条项])?(?:新的?)?(?<inner>.{0,40}?) ?(?:${TASK_ZH}|提醒(?!我))(?![了过的]|列表|清单)${REST}`,
  pattern`^${LEAD}新?(?:${TASK_ZH}|提醒)(?= ?${COLON})${REST}`,
  pattern`^(?:新任务|新?待办) (?!列表|清单|有)${REST}`,
  pattern`^${LEAD}(?:记得|别忘了)?提醒(?:一?下)?我(?!们)(?:一下)?(?!.*(?:什么|哪些|几点))${REST}`,
  pattern`^(?:记得(?!我|你)|别忘了|不要忘[记了]了?|记一?下|记一笔)${REST}`,
  pattern`^(?<title>.+?)[,，] ?(?:帮我|请)?${CREATE_ZH}(?:一?[个条]|到|进|入)?(?<inner>.{0,8}?)${TASK_LIST_ZH}$`,
];

const CONNECTOR = pattern`^(?:
  (?:to|called|named|titled|entitled|about|for|saying|that says|with (?:the )?title|(?:that )?i (?:need|have) to|that|reminding me to|to remind me to)(?= |${COLON}|$)
  |title(?= ?${COLON})|(?:内容|标题|名称|名字)(?:是|为|叫|(?=${COLON}))|叫做|名为|叫(?=["“「'])|提醒我|我要|我得|要(?![求点]))`;
const DOUBLE_CONNECTOR = pattern`^(?:to remind me to|that i (?:need|have) to)\b`;
const NOTES = pattern`(?:${PAUSE}|\s) ?(?:(?:with )?(?:notes?|description) ?${COLON}|备注(?:${COLON}|是|为|\s)) ?`;
const QUOTED_START = pattern`^${QUOTED}`;
const DATES = everywhere(pattern`${DATE}`);
const MID_TITLE_DEADLINE = pattern`
  ${MARKED_DEADLINE}(?= (?:about|for|with|to|so|re|regarding)\b|(?<!\p{ASCII}|${DATE}))
  |(?<!${INTO_TITLE}|\b(?:on|at) )(?:\b(?:on|at) )?${DATE}(?= (?:about|to|re|regarding|with|at|for)\b)`;
/** A date that plainly says which thing is meant: "Monday's notes", "the Friday demo", 周一的会议. */
const DESCRIBING_DATE = everywhere(pattern`${DATE}(?:['’]s|的|份)|(?:\b(?:from|of|about|since|the|our|my|to) |改到|推迟到|挪到)${DATE}`);
const UNREAD_SLOT = pattern`
  \b(?:by|before|until|deadline|due(?! diligence)|sometime|someday|at some point|assign(?:ed)? (?:it )?to)\b|\b(?:soon|later)$
  |\bpriority(?: ?${COLON}|$)|(?<!${LEVEL}[\-\s])\bpriority \S+$|${PAUSE} ?\S+ priority|\bp[0-4]$|\b(?:or|and) ${DATE}|${DATE} ?(?:or\b|或|还是)
  |[之以]前|截止|[^提目当向眼售]前(?:完成|做完|提?交|搞定|把|$)|优先级(?:.{0,3}$|[:：])|[,，].{0,3}优先级|过[几两]天|改天|有空|[一待等]会儿?|稍后|晚点`;
const NO_TITLE = pattern`^(?:it|this|that|them|something|stuff|me|list|tasks?|please|[这那]个|这件事|一下|了|[\p{P}\s]*)$|^(?:and|or|is|was|how|what|when|if|not)\b|^(?:是什么|怎么|如何|功能|失败|不了|要怎么|有什么|时)`;
const TIME_ONLY = pattern`^(?:at )?(?:\d{1,2}(?::\d\d)? ?[ap]\.?m\.?|\d{1,2}:\d\d|noon)$|^at \d{1,2}$|^(?:[上中下]午|[早晚]上)?.{1,3}点(?:半|.{1,3}分)?$`;
const PERIOD = pattern`^(?:q[1-4]|h[12]|${MONTH})(?: \d{4})?$|^(?:\d{4}年)?(?:.{1,2}月份?|.{1,2}季度|[上下]半年)$(?<![本这下个]月)|^\d{4}年$`;
const BEFORE_DEADLINE = pattern`(?:\b(?:by|due|before|deadline)|截止.{0,3}) ?${COLON}? ?$`;
const AFTER_DEADLINE = pattern`^[之以]?[前内]`;
const MAX_TITLE_LENGTH = 200;

interface Draft {
  title: string;
  slots: Slots;
  /** The title was in quotes, so nothing in it is a slot. */
  verbatim: boolean;
  /** Words that are neither title nor slot. */
  leftover: string;
}

function readTitle(text: string, slots: Slots, people: string[]): Omit<Draft, "slots"> {
  const opening = takeFromStart(text, slots, people);
  const connector = DOUBLE_CONNECTOR.test(opening) ? DOUBLE_CONNECTOR : CONNECTOR;
  const body = takeFromStart(opening.replace(connector, ""), slots, people);
  const title = takeFromEnd(body, slots);
  const quoted = QUOTED_START.exec(body)?.[0];
  if (quoted && (title === quoted || /^\s?[,，]/.test(title.slice(quoted.length)))) {
    return { title: quoted.slice(1, -1), verbatim: true, leftover: title.slice(quoted.length) };
  }
  return { title, verbatim: false, leftover: "" };
}

function readDraft(groups: Partial<Record<string, string>>, people: string[]): Draft | undefined {
  const slots = noSlots();
  const { lead = "", inner = "", title, person, owner } = groups;
  if (takeFromStart(lead, slots, people) !== "") return undefined;
  if (person) slots.assignees.push(person);
  const rest = owner === undefined ? (groups.rest ?? "") : `for ${owner}`;
  const described = takeFromStart(inner, slots, people).replace(/^关于|的$/g, "");

  // In "add milk to my list" and 创建一个写周报的任务 the title comes before the noun.
  const earlyTitle = title ?? described;
  if (!earlyTitle) return { ...readTitle(rest, slots, people), slots };
  const draft = readTitle(earlyTitle, slots, people);
  const unread = draft.leftover + takeFromStart(rest, slots, people) + (title ? described : "");
  // "make a list of tasks" and 安排一下今天的任务 have the same words, but name no task.
  const isNamed = title !== undefined || draft.verbatim || inner.endsWith("的");
  return { ...draft, slots, leftover: isNamed ? unread : earlyTitle };
}

/** A range takes its last day. A day and a time that were said apart are joined; other pairs compete. */
function deadlineOf(dates: Mention[], request: Request): string | undefined {
  const [first, second, ...others] = dates.toSorted((a, b) => Number(TIME_ONLY.test(a.text)) - Number(TIME_ONLY.test(b.text)));
  if (!first || others.length > 0) return undefined;
  if (!second) return dayOf(first.span.from) === dayOf(first.span.to) ? first.span.to : dayOf(first.span.to);
  if (TIME_ONLY.test(first.text) || !TIME_ONLY.test(second.text)) return undefined;
  return spanOf(`${first.text} ${second.text}`, request)?.to;
}

/** In "Q3 report" and 12月报表 the period is part of a name; only "by Q3" or 12月前 makes it a deadline. */
function namesPeriod({ index, text: date }: Mention, text: string): boolean {
  const marked = BEFORE_DEADLINE.test(text.slice(0, index)) || AFTER_DEADLINE.test(text.slice(index + date.length));
  return PERIOD.test(date) && !marked;
}

function takeMidTitleDeadline(draft: Draft): string {
  const match = draft.verbatim ? null : MID_TITLE_DEADLINE.exec(draft.title);
  if (!match) return draft.title;
  draft.slots.dates.push(...(match[0].match(DATES) ?? []));
  return draft.title.slice(0, match.index).trimEnd() + draft.title.slice(match.index + match[0].length);
}

function isDoubtfulTitle(title: string, hasDeadline: boolean): boolean {
  const mayHideDeadline = !hasDeadline && title.replace(DESCRIBING_DATE, "").search(DATES) >= 0;
  return mayHideDeadline || UNREAD_SLOT.test(title) || looksLikeDate(title) || isQuestion(title) || NO_TITLE.test(title);
}

export function createTask(request: Request): Understanding | null {
  const notesLabel = NOTES.exec(request.text);
  const notes = notesLabel ? request.text.slice(notesLabel.index + notesLabel[0].length) : undefined;
  const text = stripClosing(request.text.slice(0, notesLabel?.index), request.askedPolitely);
  if (!SHAPES.some((shape) => shape.test(text))) return null;
  if (text.search(DATES) >= 0) return form("create_task", {});

  const mentions = datesIn(text, request).filter((mention) => !namesPeriod(mention, text));
  const mentionOf = (placeholder: string): Mention[] => mentions.slice(placeholder.charCodeAt(0) - FIRST_DATE_CODE).slice(0, 1);
  const masked = replaceDates(text, mentions, (position) => String.fromCharCode(FIRST_DATE_CODE + position));
  const draft = SHAPES.map((shape) => shape.exec(masked)?.groups)
    .map((groups) => groups && readDraft(groups, request.people))
    .find(Boolean);
  if (!draft) return null;

  const maskedTitle = takeMidTitleDeadline(draft);
  const title = maskedTitle.replace(DATES, (placeholder) => mentionOf(placeholder)[0]?.text ?? "");
  const { dates, priorities, assignees, projects } = draft.slots;
  const deadline = deadlineOf(dates.flatMap(mentionOf), request);
  const instruction = draft.verbatim ? text.replace(title, "") : text;
  const doubtful =
    draft.leftover !== "" ||
    title.length < 2 ||
    title.length > MAX_TITLE_LENGTH ||
    (dates.length > 0 && !deadline) ||
    [priorities, assignees, projects].some((values) => new Set(values).size > 1) ||
    (!draft.verbatim && (isDoubtfulTitle(maskedTitle, dates.length > 0) || isHedged(title))) ||
    repeats(instruction) ||
    isHedged(notes ?? "");

  return (doubtful ? form : call)("create_task", {
    title: unquote(title) ?? title,
    due_date: deadline,
    priority: priorities[0],
    assignee: assignees[0],
    project: projects[0],
    notes,
  });
}
