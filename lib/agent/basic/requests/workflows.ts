import { repeats } from "./doubts";
import { firstMatch, fragment, PAUSE, pattern, stripAll } from "./patterns";
import { stripClosing } from "./politeness";
import { timetableOf } from "./timetables";
import { call, form, type Request, type Understanding } from "./types";

const NOUN = fragment`workflows?|schedules|automations|scheduled (?:runs|workflows)`;
const LIST = pattern`
  ^(?:(?:what|which|show|list|see|view|any|do i have)\b.{0,15}?|my )?\b${NOUN}(?: (?:and|or) ${NOUN})?(?: (?:do i have|have i(?: got)?|are there|can i run))?$
  |^(?:我?(?:还|都)?有(?:哪些|什么|啥)|(?:查看|看看|看一下|列出|显示)(?:一下)?(?:我的|所有|全部)*|我的)(?:工作流|定时任务|定时计划)(?:列表)?$|^工作流列表$`;

const RUN = [
  pattern`^(?:(?<lead>.{1,50}?) )??(?<verb>run|start|execute|launch|schedule) (?<rest>.+)$`,
  pattern`^(?<lead>.{0,30}?)(?:帮我)?(?:自动|定时)?(?<verb>运行|执行|启动|跑)(?:一[下次遍])?(?<rest>.+)$`,
];
const BEFORE_NAME = pattern`^(?:(?:the|my|workflow) |我的|工作流|["“「'])`;
const AFTER_NAME = pattern`^(?:["”」']|workflow\b|(?:这个)?工作流|for me\b|${PAUSE})`;
const NOW = pattern`^(?:(?:right )?now|again|现在|马上|立即|立刻)?$`;
const TRAILING_PAUSE = pattern`${PAUSE}$`;

/** "morning-briefing" and "Morning briefing" are one name. The length stays, so that the rest can be cut off. */
const fold = (name: string) => name.replace(/[A-Z]/g, (letter) => letter.toLowerCase()).replace(/[-_]/g, " ");

/** Only the whole name of a workflow counts, and only with words around it that are wholly a time. */
export function useWorkflow(request: Request): Understanding | null {
  if (LIST.test(stripClosing(request.text, true))) return call("list_workflows", {});
  const { lead = "", verb, rest } = firstMatch(stripClosing(request.text, request.askedPolitely), RUN) ?? {};
  if (!rest) return null;
  const [named] = [rest, stripAll(rest, BEFORE_NAME)]
    .flatMap((text) =>
      (request.workflows ?? [])
        .filter((name) => fold(text).startsWith(fold(name)))
        .map((name) => ({ name, after: text.slice(name.length) })),
    )
    .filter(({ after }) => !/^[a-z\d]/i.test(after))
    .sort((a, b) => a.after.length - b.after.length);
  if (!named) return null;

  const before = stripAll(lead, TRAILING_PAUSE);
  const when = [before, stripAll(named.after, AFTER_NAME)].filter((words) => !NOW.test(words)).join(" ");
  const timetable = when ? timetableOf(when, request) : undefined;
  const isScheduling = verb!.toLowerCase() === "schedule";
  // "Schedule the weekly report for Friday" may as well be a meeting.
  if (isScheduling && (!timetable || "at" in timetable)) return null;
  if (timetable) return call("create_schedule", { workflow: named.name, when });
  if (when === "") return call("run_workflow", { name: named.name });
  if (!NOW.test(before)) return null;
  return repeats(when)
    ? form("create_schedule", { workflow: named.name, when })
    : form("run_workflow", { name: named.name });
}
