import { APOSTROPHE, COLON, fragment, PAUSE, pattern } from "./patterns";
import { DATE } from "./task-slots";
import { TASK, TASK_LIST, TASK_LIST_ZH, TASK_ZH } from "./task-words";

// The ways of asking for a new task.

/** "I need a task manager" wishes for something else. */
const WISH = fragment`
  (?:(?:i )?need|i want|i${APOSTROPHE}d like|i would like)(?!.{0,60}?\b${TASK} (?:manager|app|tracker|tool|board|system|template|summary|overview|report)\b)`;
/** "set task X to done" and 设置任务X为完成 are about a task that exists. */
const CREATE = fragment`
  create|add|open(?= an? )|set up|setup|put in|(?:put|jot|note|write) down|(?:make|set|log|enter|schedule|${WISH}|start(?= an? ))(?! task (?!to\b|for\b))`;
/** Everyday verbs ask for a task only if the noun ends there: 写个任务总结 asks for something else. */
const NOUN_ENDS_ZH = fragment`(?:${TASK_ZH}|提醒)(?:${PAUSE}|[\s"“「叫]|$)`;
const CREATE_ZH = fragment`
  创建|新建|添加|增加|新增|增添|建立|布置|生成|录入|登记|加上|加入|[加建来派]|(?:设置|设定|记录|安排|分配|记|设)(?![置录定]|任务[^:：])
  |(?:新开|补充|[弄搞起开写列立存挂补添排定])(?=一?[个条项].{0,40}?${NOUN_ENDS_ZH})`;
const A_NEW = fragment`(?:me )?(?:an? |another |one more |one )?(?:new |quick )?`;
const LEAD = fragment`(?<lead>.{0,40}?)`;
const REST = fragment`(?<rest>.*)`;

/** `lead` and `inner` may hold nothing but slots. The title is `title` if there is one, and otherwise in `rest`. */
export const SHAPES: RegExp[] = [
  pattern`^(?:add|put|stick|save|throw) (?<title>.+?) (?:to|on|onto|in|into) (?:my|the|our) ${TASK_LIST}${REST}`,
  pattern`^(?:add|put) (?<title>.+?) (?:to|on) (?:tasks|to-?dos?)(?: list)?\b${REST}`,
  pattern`^(?:add|put|save|log) (?<title>.+?) as (?:an? )?(?:new )?(?<inner>.{0,20}?)${TASK}${REST}`,
  pattern`^(?:add|put)(?: this)? (?:to|on) (?:my |the )?${TASK_LIST}${REST}`,
  pattern`^i (?:(?:need|have|ought) to|must|should) (?<title>.+?)${PAUSE} ?(?:(?:can|could) you |please )?(?:add|make|put) (?:that|this|it) (?:(?:as )?an? ${TASK}|(?:to|on) my ${TASK_LIST})$`,
  pattern`^${LEAD}\b${CREATE} ${A_NEW}(?!(?:the|my|this|that|all)\b)(?<inner>.{0,60}?)\b(?:new )?${TASK}${REST}`,
  pattern`^(?:assign|give) (?:an? )?(?:new )?(?<inner>(?:urgent|\S+[\-\s]priority) )?${TASK} to (?<owner>.*)`,
  pattern`^(?:assign|give) (?!me\b)(?<person>\S+(?: \S+)?) an? (?:new )?(?<inner>.{0,20}?)${TASK}${REST}`,
  pattern`^${LEAD}\b(?:new (?<inner>.{0,20}?)${TASK}|(?:${TASK}|to do)(?= ?(?:${COLON}|-\s)| for [^:：]{1,30}${COLON}))${REST}`,
  pattern`^todo (?!list|items|for|due|today)${REST}`,
  pattern`^${LEAD}\bremind me\b(?! (?:what|when|where|who|how|why|which|of|again|if)\b)${REST}`,
  pattern`^(?:don${APOSTROPHE}t (?:let me )?forget|do not (?:let me )?forget|(?:i need to )?remember|make a note)(?<rest> to .*)`,
  pattern`^(?:note to self|jot down|note down)\b${REST}`,
  pattern`^(?:把|将)(?<title>.+?)(?:添加|加入|加|放|记|写|列|设)(?:到|进|入|在|为|成)?(?:一个)?${TASK_LIST_ZH}${REST}`,
  pattern`^[在往]?${TASK_LIST_ZH}(?<=[里面中上表单])${CREATE_ZH}(?:一?[个条项]|一下)?${REST}`,
  pattern`^${LEAD}${CREATE_ZH}(?:一下)?(?:一?[个条项])?(?:新的?)?(?<inner>.{0,40}?) ?(?:${TASK_ZH}|提醒(?!我))(?![了过的]|列表|清单)${REST}`,
  pattern`^${LEAD}新?(?:${TASK_ZH}|提醒)(?= ?${COLON})${REST}`,
  pattern`^(?:新任务|新?待办) (?!列表|清单|有)${REST}`,
  pattern`^${LEAD}(?:记得|别忘了)?提醒(?:一?下)?我(?!们)(?:一下)?(?!.*(?:什么|啥|哪些|几点))${REST}`,
  pattern`^(?:记得(?!我|你)|别忘了|不要忘[记了]了?|记一?下|记一笔|记(?:一?[个件])事[儿情]?)${REST}`,
  pattern`^(?:我(?=${DATE}|要|得))?(?<title>.+?)[,，] ?(?:帮我|请)?${CREATE_ZH}(?:一?[个条]|到|进|入)?(?<inner>.{0,8}?)${TASK_LIST_ZH}$`,
];
