// A week in the words of a report. Titles go into tables, where they cannot be taken for Markdown.
import { formatDay, formatWhen } from "@/lib/platform/dates/format";
import { addDays } from "@/lib/platform/dates/zone";
import type { Locale, Text } from "@/lib/platform/i18n";
import { countTasks, WORDS } from "../tasks/words";
import { shorten } from "./figures";
import { MOST, type Section } from "./report";
import type { Draft } from "./saving";
import type { Tasks, Week } from "./week";

const HEADINGS = {
  task: { en: "Task", zh: "任务" },
  project: { en: "Project", zh: "项目" },
  done: { en: "Finished", zh: "完成日期" },
  due: { en: "Due", zh: "截止日期" },
  priority: { en: "Priority", zh: "优先级" },
  status: { en: "Status", zh: "状态" },
} satisfies Record<string, Text>;

interface Voice {
  locale: Locale;
  today: string;
}

const hoursOf = (minutes: number) => String(Number((minutes / 60).toFixed(2)));
const minutesIn = ({ meetings }: Week) => meetings.reduce((sum, { minutes }) => sum + minutes, 0);

/** A column that would be empty is left out. */
function taskSection(
  heading: Text,
  { first, count }: Tasks,
  wanted: (keyof typeof HEADINGS)[],
  { locale, today }: Voice,
): Section {
  const cells = first.map(({ title, project, done_on, due_date, priority, status }) => ({
    ...{ task: shorten(title), project, priority: WORDS[priority][locale], status: WORDS[status][locale] },
    done: done_on && formatDay(done_on, locale, today),
    due: due_date && formatWhen(due_date, locale, today),
  }));
  const keys = (["task", "project", ...wanted] as const).filter((key) => cells.some((row) => row[key]));
  const table = {
    columns: keys.map((key) => ({ name: HEADINGS[key][locale], type: "text" as const })),
    rows: cells.map((row) => keys.map((key) => row[key])),
    ...{ row_count: count, column_count: keys.length },
  };
  return {
    heading: heading[locale],
    ...(count > 0 ? { table } : { text: { en: "None.", zh: "无。" }[locale] }),
  };
}

function meetingSection(week: Week, { locale, today }: Voice): Section {
  const { meetings } = week;
  const heading = { en: "Meetings", zh: "会议" }[locale];
  if (meetings.length === 0) return { heading, text: { en: "None.", zh: "无。" }[locale] };
  const [meeting, when, hours] = { en: ["Meeting", "When", "Hours"], zh: ["会议", "时间", "小时数"] }[locale];
  return {
    heading,
    table: {
      columns: [
        { name: meeting!, type: "text" },
        { name: when!, type: "text" },
        { name: hours!, type: "number" },
      ],
      rows: meetings
        .slice(0, MOST.rows)
        .map(({ title, start, minutes }) => [
          shorten(title),
          formatWhen(start, locale, today),
          hoursOf(minutes),
        ]),
      ...{ totals: [null, null, hoursOf(minutesIn(week))], row_count: meetings.length, column_count: 3 },
    },
  };
}

function summary(week: Week, { locale, today }: Voice): string {
  const { done, underWay, overdue, meetings, period } = week;
  const [count, hours, day] = [meetings.length, hoursOf(minutesIn(week)), formatDay(today, locale, today)];
  const isCurrent = period.from <= today && today <= period.to;
  return {
    en: [
      done.count > 0 ? `${countTasks(done.count).en} finished.` : "No task was finished.",
      count > 0
        ? `${count} meeting${count === 1 ? "" : "s"}, ${hours} hour${hours === "1" ? "" : "s"} in all.`
        : "No meetings.",
      `${isCurrent ? "Still open" : `Open as of ${day}`}: ${underWay.count} in progress and ${overdue.count} overdue.`,
    ].join(" "),
    zh: [
      done.count > 0 ? `完成 ${countTasks(done.count).zh}。` : "没有完成的任务。",
      count > 0 ? `会议 ${count} 场，共 ${hours} 小时。` : "没有会议。",
      `${isCurrent ? "目前" : `截至${day}，`}有 ${underWay.count} 个任务进行中，${overdue.count} 个已逾期。`,
    ].join(""),
  }[locale];
}

export function draftWeek(week: Week, voice: Voice): Draft {
  const { period, done, underWay, overdue, next, meetings } = week;
  const { from, to } = period;
  const name =
    to <= addDays(from, 7) ? { en: "Weekly report", zh: "周报" } : { en: "Work report", zh: "工作报告" };
  const until = formatDay(week.nextUntil, voice.locale, voice.today);
  return {
    title: { en: `${name.en} ${from} to ${to}`, zh: `${name.zh} ${from} 至 ${to}` }[voice.locale],
    sections: [
      { text: summary(week, voice) },
      taskSection({ en: "Finished", zh: "已完成" }, done, ["done"], voice),
      taskSection({ en: "In progress", zh: "进行中" }, underWay, ["status", "due"], voice),
      ...(overdue.count > 0
        ? [taskSection({ en: "Overdue", zh: "已逾期" }, overdue, ["status", "due"], voice)]
        : []),
      taskSection(
        { en: `Due next, by ${until}`, zh: `下一步计划（${until}前到期）` },
        next,
        ["priority", "due"],
        voice,
      ),
      meetingSection(week, voice),
    ],
    quotesOthers: [...[done, underWay, overdue, next].flatMap(({ first }) => first), ...meetings].some(
      ({ outside_text }) => outside_text,
    ),
  };
}
