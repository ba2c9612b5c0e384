// Workflows that every user has. None needs a model.
import { type Locale, LOCALES } from "@/lib/platform/i18n";
import { type Definition, keyOf } from "./language/definition";

type Say = (en: string, zh: string) => string;

const sections = (...parts: [heading: string, reference: string][]) =>
  parts.map(([heading, reference]) => ({ heading, text: `{{${reference}}}` }));

const morningBriefing = (say: Say): Definition => ({
  name: say("Morning briefing", "晨间简报"),
  description: say(
    "Today's meetings and tasks, and the messages that wait for your reply, in one notice.",
    "把今天的日程、任务和待回复的消息汇总成一条通知。",
  ),
  inputs: [],
  steps: [
    { tool: "query_calendar", input: { start_date: "today" }, as: "agenda" },
    { tool: "list_tasks", input: { due: "today", limit: 15 }, as: "due" },
    { tool: "list_tasks", input: { due: "overdue", limit: 15 }, as: "late" },
    { tool: "search_messages", input: { needs_reply: true, limit: 10 }, as: "mail" },
    {
      tool: "notify_me",
      input: {
        title: say("Morning briefing", "晨间简报"),
        text: [
          say("Meetings", "日程") + " ({{$agenda.total}})\n{{$agenda.events}}",
          say("Due today", "今天到期") + " ({{$due.total}})\n{{$due.tasks}}",
          say("Overdue", "已逾期") + " ({{$late.total}})\n{{$late.tasks}}",
          say("Waiting for your reply", "待你回复") + " ({{$mail.total}})\n{{$mail.messages}}",
        ].join("\n\n"),
      },
    },
  ],
});

const weeklyReport = (say: Say): Definition => ({
  name: say("Weekly report", "周报"),
  description: say(
    "Writes your week up from your tasks and calendar, and drafts a message with it if you name a reader.",
    "根据任务和日程生成周报；如果填写了收件人，还会起草一条附带周报的消息。",
  ),
  inputs: [
    { name: "period", type: "date", label: say("Period", "时间范围"), default: say("this week", "本周") },
    { name: "to", type: "person", label: say("Send to", "发送给"), optional: true },
  ],
  steps: [
    { tool: "create_weekly_report", input: { period: "$inputs.period" }, as: "report" },
    {
      tool: "notify_me",
      input: { title: say("Your weekly report is ready", "周报已生成"), file: "$report.path" },
    },
    {
      tool: "send_message",
      if: "$inputs.to",
      input: {
        to_user: "$inputs.to",
        subject: say("Weekly report, {{$run.today}}", "周报（{{$run.today}}）"),
        content: say("My weekly report is attached.", "周报见附件。"),
        attachments: "$report.path",
      },
    },
  ],
});

const meetingPreparation = (say: Say): Definition => ({
  name: say("Meeting preparation", "会前准备"),
  description: say(
    "Gathers the documents, messages and tasks that bear on your next meeting into one report.",
    "把与下一场会议有关的文档、消息和任务整理成一份报告。",
  ),
  inputs: [
    {
      name: "meeting",
      type: "text",
      label: say("Meeting, if not the next one", "会议（默认下一场）"),
      optional: true,
    },
  ],
  steps: [
    { tool: "search_events", input: { query: "$inputs.meeting", limit: 1 }, as: "found" },
    { tool: "read_event", if: "$found.coming", input: { id: "$found.events.0.id" }, as: "meeting" },
    { tool: "search_documents", input: { query: "$meeting.event.title" }, as: "documents", on_error: "skip" },
    { tool: "search_messages", input: { query: "$meeting.event.title", limit: 5 }, as: "mail" },
    { tool: "list_tasks", input: { status: "open", due_to: "$meeting.event.start", limit: 10 }, as: "work" },
    {
      tool: "create_report",
      if: "$found.coming",
      as: "report",
      input: {
        title: say("Preparing for {{$meeting.event.title}}", "会前准备：{{$meeting.event.title}}"),
        sections: sections(
          [say("Meeting", "会议"), "$meeting.event"],
          [say("Attendees", "参与人"), "$meeting.event.attendees"],
          [say("Documents", "相关文档"), "$documents.results"],
          [say("Messages", "相关消息"), "$mail.messages"],
          [say("Tasks due by then", "会前到期的任务"), "$work.tasks"],
        ),
      },
    },
    {
      tool: "notify_me",
      input: {
        title: say("Ready for {{$meeting.event.title}}", "“{{$meeting.event.title}}”的材料已备好"),
        file: "$report.path",
      },
    },
  ],
});

const overdueFollowUp = (say: Say): Definition => ({
  name: say("Overdue follow-up", "逾期跟进"),
  description: say(
    "Lists what is overdue, and drafts a message to whoever else has one of those tasks.",
    "列出逾期任务，并给这些任务的其他负责人各起草一条消息。",
  ),
  inputs: [],
  steps: [
    { tool: "list_tasks", input: { due: "overdue", limit: 50 }, as: "late" },
    {
      tool: "notify_me",
      if: "$late.total > 0",
      input: {
        title: say("Overdue tasks: {{$late.total}}", "逾期任务：{{$late.total}} 个"),
        text: "{{$late.tasks}}",
        link: "/tasks",
      },
    },
    {
      tool: "send_message",
      for_each: "$late.tasks",
      if: "$item.assignee.email and $item.assignee.email != $run.user.email",
      on_error: "skip",
      input: {
        to_user: "$item.assignee.email",
        subject: say("Overdue: {{$item.title}}", "已逾期：{{$item.title}}"),
        content: say(
          "Hello {{$item.assignee.name}},\n\nThis task is past its due date. Where does it stand?\n\n{{$item}}",
          "{{$item.assignee.name}}，你好：\n\n这个任务已过截止时间，目前进展如何？\n\n{{$item}}",
        ),
      },
    },
  ],
});

const fetchFilterAnalyse = (say: Say): Definition => ({
  name: say("Fetch, filter, analyse", "读取、筛选、分析"),
  description: say(
    "Opens a table, keeps the rows of a period, and sums them by a column.",
    "打开表格，筛出某段时间的行，再按某一列分组汇总。",
  ),
  inputs: [
    {
      name: "table",
      type: "text",
      label: say("Table", "表格"),
      default: say("sample/orders.csv", "示例/订单.csv"),
    },
    {
      name: "date_column",
      type: "text",
      label: say("Its date column", "日期列"),
      default: say("date", "日期"),
    },
    { name: "period", type: "date", label: say("Period", "时间范围"), default: say("this week", "本周") },
    { name: "group_by", type: "text", label: say("Group by", "分组依据"), default: say("region", "地区") },
  ],
  steps: [
    { tool: "fetch_data", input: { source: "$inputs.table" }, as: "all" },
    {
      tool: "filter_data",
      input: {
        dataset: "$all.dataset",
        where: [{ column: "$inputs.date_column", op: "eq", value: "$inputs.period" }],
      },
      as: "rows",
    },
    { tool: "analyze_data", input: { dataset: "$rows.dataset", group_by: "$inputs.group_by" }, as: "sums" },
  ],
});

const TEMPLATES = [morningBriefing, weeklyReport, meetingPreparation, overdueFollowUp, fetchFilterAnalyse];

export function templatesIn(locale: Locale): Definition[] {
  return TEMPLATES.map((template) => template((en, zh) => ({ en, zh })[locale]));
}

/** By its name in either language, and in the user's. */
export function findTemplate(name: string, locale: Locale): Definition | undefined {
  const places = LOCALES.map((language) =>
    templatesIn(language).findIndex((one) => keyOf(one.name) === keyOf(name)),
  );
  return templatesIn(locale)[Math.max(...places)];
}
