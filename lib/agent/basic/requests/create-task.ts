import { datesIn, dayOf, type Mention, MONTH, replaceDates, spanOf } from "./dates";
import { isHedged, repeats } from "./doubts";
import { COLON, everywhere, HAN, PAUSE, pattern, QUOTED, unquote } from "./patterns";
import { stripClosing } from "./politeness";
import { isDoubtfulTitle, isRemark, runsOnFromNoun } from "./task-doubts";
import { SHAPES } from "./task-shapes";
import {
  DATE,
  FIRST_DATE_CODE,
  INTO_TITLE,
  MARKED_DEADLINE,
  noSlots,
  type Slots,
  takeFromEnd,
  takeFromStart,
} from "./task-slots";
import { TASK, TASK_ZH } from "./task-words";
import { call, form, type Request, type Understanding } from "./types";

const CONNECTOR = pattern`^(?:
  (?:to|called|named|titled|entitled|about|for|saying|that says|with (?:the )?title|(?:that )?i (?:need|have) to|that|reminding me to|to remind me to)(?= |${COLON}|$)
  |title(?= ?${COLON})|(?:内容|标题|名称|名字)(?:是|为|叫|(?=${COLON}))|叫做|名为|叫(?![车外醒上]|${HAN}{2,3}[来去把])|提醒我|我要|我得|要(?![求点]))`;
const DOUBLE_CONNECTOR = pattern`^(?:to remind me to|that i (?:need|have) to)\b`;
const NOTES = pattern`(?:${PAUSE}|\s) ?(?:(?:with )?(?:notes?|description) ?${COLON}|备注(?:${COLON}|是|为|\s)) ?`;
const QUOTED_START = pattern`^${QUOTED}`;
const DATES = everywhere(pattern`${DATE}`);
const MID_TITLE_DEADLINE = pattern`
  ${MARKED_DEADLINE}(?= (?:about|for|with|to|so|re|regarding)\b|(?<!\p{ASCII}|${DATE}))
  |(?<!${INTO_TITLE}|\b(?:on|at) )(?:\b(?:on|at) )?${DATE}(?= (?:about|to|re|regarding|with|at|for)\b)`;
/** "can you add a task? call Sam": the question ends before the request does. */
const POLITE_QUESTION = pattern`(?<=${TASK}|${TASK_ZH}|提醒)(?:吗[?？,，]?|[?？])`;
/** title="Ship it" due=Friday */
const FIELD_EQUALS = everywhere(
  pattern`${QUOTED}|,? (title|due|deadline|priority|assignee|project)(?:_date)? ?= ?`,
);
/** "from Thursday to Friday" is a move or a stay, and neither end is plainly the deadline. */
const FROM_TO = pattern`^(?:from\b.+\bto\b|从.+到)`;
const TIME_ONLY = pattern`^(?:at )?(?:\d{1,2}(?::\d\d)? ?[ap]\.?m\.?|\d{1,2}:\d\d|noon)$|^at \d{1,2}$|^(?:[上中下]午|[早晚]上)?.{1,3}点(?:半|.{1,3}分)?$`;
const PERIOD = pattern`^(?:q[1-4]|h[12]|(?:year|month|quarter)-end|${MONTH})(?: \d{4})?$|^(?:\d{4}年)?(?:.{1,2}月份?|.{1,2}季度|[上下]半年)$(?<![本这下个]月)|^\d{4}年$`;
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
  const [first, second, ...others] = dates.toSorted(
    (a, b) => Number(TIME_ONLY.test(a.text)) - Number(TIME_ONLY.test(b.text)),
  );
  if (!first || others.length > 0) return undefined;
  if (!second) return dayOf(first.span.from) === dayOf(first.span.to) ? first.span.to : dayOf(first.span.to);
  if (TIME_ONLY.test(first.text) || !TIME_ONLY.test(second.text)) return undefined;
  return spanOf(`${first.text} ${second.text}`, request)?.to;
}

/** In "Q3 report" and 12月报表 the period is part of a name; only "by Q3" or 12月前 makes it a deadline. */
function namesPeriod({ index, text: date }: Mention, text: string): boolean {
  const marked =
    BEFORE_DEADLINE.test(text.slice(0, index)) || AFTER_DEADLINE.test(text.slice(index + date.length));
  return PERIOD.test(date) && !marked;
}

function takeMidTitleDeadline(draft: Draft): string {
  const match = draft.verbatim ? null : MID_TITLE_DEADLINE.exec(draft.title);
  if (!match) return draft.title;
  draft.slots.dates.push(...(match[0].match(DATES) ?? []));
  return draft.title.slice(0, match.index).trimEnd() + draft.title.slice(match.index + match[0].length);
}

export function createTask(request: Request): Understanding | null {
  const notesLabel = NOTES.exec(request.text);
  const notes = notesLabel ? request.text.slice(notesLabel.index + notesLabel[0].length) : undefined;
  const sentence = stripClosing(request.text.slice(0, notesLabel?.index), request.askedPolitely);
  const labelled = sentence.replace(FIELD_EQUALS, (whole, field?: string) =>
    field ? `, ${field}: ` : whole,
  );
  const text = request.askedPolitely ? labelled.replace(POLITE_QUESTION, ":") : labelled;
  if (!SHAPES.some((shape) => shape.test(text))) return null;
  if (text.search(DATES) >= 0) return form("create_task", {});

  const mentions = datesIn(text, request).filter(
    (mention) => !namesPeriod(mention, text) && !FROM_TO.test(mention.text),
  );
  const mentionOf = (placeholder: string): Mention[] =>
    mentions.slice(placeholder.charCodeAt(0) - FIRST_DATE_CODE).slice(0, 1);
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
    runsOnFromNoun(title, text) ||
    repeats(instruction) ||
    isRemark(instruction) ||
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
