import { APOSTROPHE, COLON, fragment, HAN, PAUSE, pattern, WORD_END } from "./patterns";
import { personAt } from "./people";
import { LEVEL, LEVEL_ZH, type Priority, priorityOf } from "./task-words";

// A task's deadline, priority, assignee and project are taken only from the edges of its title. The same words
// further in ("review high priority bugs") belong to the title.

/** While slots are read, each date stands as one private-use character. */
export const DATE = fragment`[\uE000-\uE00F]`;
export const FIRST_DATE_CODE = 0xe000;

export interface Slots {
  /** Placeholders of the dates given as deadlines. */
  dates: string[];
  priorities: Priority[];
  assignees: string[];
  projects: string[];
}

const NAMED_PRIORITY = fragment`
  (?:(?:with|as|at|make it|mark it(?: as)?|it${APOSTROPHE}s|it is|this is) )?(?:an? )?${LEVEL}[\-\s]?(?:priority|prio|pri)\b
  |(?:with |set (?:the )?)?(?:a )?(?:priority|prio)(?: ?[:：=] ?| (?:is |of |to )?)${LEVEL}
  |(?:设为|设置为|标记?为)?${LEVEL_ZH}优先级?的?|优先级别?(?:设置?[为成]|为|是|${COLON})? ?(?:${LEVEL_ZH}|${LEVEL})的?`;
const URGENCY = fragment`(?:(?:not|very|super|really) )?(?:urgent|important|critical)\b|no (?:rush|hurry)`;
const URGENCY_ZH = fragment`(?:这个)?(?:标记?为|设为)?(?:很|非常|比较|特别|十分|挺|不)?(?:紧急|重要|着急|加急|急)的?`;
const STATED_URGENCY = fragment`(?:it${APOSTROPHE}s|it is|this is|make it|mark (?:it )?(?:as )?) ?(?:${URGENCY}|${LEVEL})`;

const DUE = fragment`
  (?:(?:it${APOSTROPHE}s|it is|that${APOSTROPHE}s|that is|which is) )?(?:with )?(?:an? |the )?due(?: date)?(?: (?:on|by|at|is|for|of|before))?|by|before|no later than
  |(?:with )?(?:a |the )?deadline(?: (?:is|of|on))?`;
const DUE_ZH = fragment`(?:截止|截至|到期|完成)(?:日期|时间)(?:是|为|在)?|截止(?:到|于|在|是)?|截至|期限(?:是|为)?|最[晚迟]|ddl`;
const BEFORE_ZH = fragment`(?:之前|以前|前(?![往台端])|之内|以内|内(?![部容])|截止|到期|为止)`;
const NEEDED_ZH = fragment`就?(?:要|得|必须|需要)?(?:完成|做完|[做弄办]好|搞定|交)|就?需?要用?`;
export const MARKED_DEADLINE = fragment`
  (?:\b${DUE}|${DUE_ZH}) ?${COLON}? ?(?:the )?${DATE}(?!['’]s|的)${BEFORE_ZH}?|(?:[要需]?在|于)?${DATE} ?${BEFORE_ZH}(?!的(?!$|${NAMED_PRIORITY}|${URGENCY_ZH}))`;
/** After these words a date says which thing is meant: "notes from Monday", "把会议改到周五". */
export const INTO_TITLE = fragment`
  \b(?:from|to|of|about|for|since|the|an?|our|my|until|till|through|and|or|is|after|last|re)\s{1,4}|[到至为成的或和]`;

const NAME = fragment`[^\s,，;；:：。\uE000-\uE00F]{1,40}`;
const ASSIGNEE = fragment`
  (?:(?:and )?assign(?:ed)?(?: it| this)? to |(?:assignee|owner) ?${COLON}? ?|(?:分配|指派|分派|派)给 ?|负责人(?:是|为|${COLON})? ?|(?<![a-z\d])@)
  (?<assignee>${NAME}(?: (?!to\b|by\b|due\b|with\b)[a-z]{2,20}(?= ?(?:${PAUSE}|$)))?)`;
const PROJECT = fragment`(?:(?:in|under) (?:the )?project |(?:project|所属项目|项目) ?${COLON} ?|项目[是为])(?<project>[^,，;；:：。]{1,40}?)`;
const BREAK = fragment` ?(?:${PAUSE}|[)）\]】]|$)`;
const BEFORE_SLOT = fragment`${BREAK}| ?${DATE}| (?:to|for|due|by|called|named|titled)\b`;

const AT_START = [
  pattern`^(?<priority>${NAMED_PRIORITY})(?=${BEFORE_SLOT}|(?<=\P{ASCII})\s)`,
  pattern`^(?<priority>${URGENCY}|${URGENCY_ZH}|${LEVEL}$)(?=${BREAK})`,
  pattern`^(?<date>${MARKED_DEADLINE})(?:的|要|需要)?`,
  pattern`^(?:(?:for|on|at) (?:the )?)?(?<date>${DATE})(?=${BEFORE_SLOT}| (?:about|at|with|that)\b)`,
  pattern`^[在于]?(?<date>${DATE})(?= ?${HAN})(?!的.|或|还是)(?:的|要|记得)?`,
  pattern`^${ASSIGNEE}(?=${BEFORE_SLOT}|\s)`,
  pattern`^${PROJECT}(?=${BEFORE_SLOT})`,
];
const AT_END = [
  pattern`(?<!\b(?:to|is|are|not|the|of) |[为成])(?<![a-z])(?<priority>${NAMED_PRIORITY})$`,
  pattern`(?<!\b(?:to|is|are|as|the|of|something|anything)\s)(?<=[\s(\[,])(?<priority>${STATED_URGENCY}|(?:not )?urgent(?:ly)?|asap)$`,
  pattern`(?<=${PAUSE} ?|[(（\[【] ?|${DATE} ?)(?<priority>${URGENCY}|${URGENCY_ZH}|${LEVEL})$`,
  pattern`(?<=\s)(?<priority>${URGENCY_ZH})$`,
  pattern`(?<date>${MARKED_DEADLINE})$`,
  pattern`(?<=${PAUSE}|\s)(?<date>${MARKED_DEADLINE}|${DATE})${NEEDED_ZH}$`,
  pattern`(?<!${INTO_TITLE}|\b(?:on|at|in) )(?:\b(?:on|at|in) (?:the )?)?(?<date>${DATE})$`,
  pattern`(?<=${PAUSE} ?)for (?<date>${DATE})$`,
  pattern`(?<=${PAUSE} ?|[\s(（])${ASSIGNEE}$`,
  pattern`(?<=${PAUSE} ?)(?:由|让)(?<assignee>${NAME}?)(?:负责|来?做|完成)$`,
  pattern`(?<=${PAUSE} ?|\s)${PROJECT}$`,
];
const FOR_SOMEONE = pattern`^(?:for |给|为|帮)`;
const MYSELF = pattern`^(?:for (?:me|myself)\b|给我(?:自己)?)`;
const ENDS_ASSIGNEE = pattern`^(?:${BEFORE_SLOT}| with\b)`;
const LEADING_PAUSE = pattern`^(?:${PAUSE}|[)）\]】]|and (?=due|high|low|medium|priority)${WORD_END})`;
const TRAILING_PAUSE = pattern`(?:${PAUSE}|\band)$`;
const LEADING_BRACKET = pattern`^[(（\[【]`;
const BRACKETED_END = pattern`[(（\[【](?<inner>[^()（）\[\]【】]{1,80})[)）\]】]$`;

export function noSlots(): Slots {
  return { dates: [], priorities: [], assignees: [], projects: [] };
}

function take(text: string, patterns: RegExp[], slots: Slots): string | undefined {
  const match = patterns.map((regex) => regex.exec(text)).find(Boolean);
  if (!match) return undefined;
  const { date, priority, assignee, project } = match.groups ?? {};
  const level = priority && priorityOf(priority);
  if (date) slots.dates.push(date.replace(/[^\uE000-\uE00F]/g, ""));
  if (level) slots.priorities.push(level);
  if (assignee) slots.assignees.push(assignee);
  if (project) slots.projects.push(project.trim());
  return text.slice(0, match.index) + text.slice(match.index + match[0].length);
}

/** "for Mira:" names the assignee; "for Mira's birthday" begins the title. */
function takeOwner(text: string, slots: Slots, people: string[]): string | undefined {
  if (MYSELF.test(text)) return text.replace(MYSELF, "");
  const opening = FOR_SOMEONE.exec(text)?.[0];
  const person = opening && personAt(text.slice(opening.length), people);
  if (!person || !(person.known || /^\p{Lu}\p{Ll}+$/u.test(person.name))) return undefined;
  const rest = text.slice(opening.length + person.name.length);
  if (!ENDS_ASSIGNEE.test(rest)) return undefined;
  slots.assignees.push(person.name);
  return rest;
}

/** Moves the slots at the start of `text` into `slots`, and returns what is left. */
export function takeFromStart(text: string, slots: Slots, people: string[]): string {
  const rest = text.trim();
  const shorter =
    take(rest.replace(LEADING_BRACKET, ""), AT_START, slots) ??
    takeOwner(rest, slots, people) ??
    (LEADING_PAUSE.test(rest) ? rest.replace(LEADING_PAUSE, "") : undefined);
  return shorter === undefined ? rest : takeFromStart(shorter, slots, people);
}

export function takeFromEnd(text: string, slots: Slots): string {
  const rest = text.trim();
  const bracketed = BRACKETED_END.exec(rest);
  const inner = bracketed && `,${bracketed.groups?.inner}`;
  const shorter =
    inner && takeFromEnd(inner, noSlots()) === ""
      ? rest.slice(0, bracketed.index) + inner
      : (take(rest, AT_END, slots) ??
        (TRAILING_PAUSE.test(rest) ? rest.replace(TRAILING_PAUSE, "") : undefined));
  return shorter === undefined ? rest : takeFromEnd(shorter, slots);
}
