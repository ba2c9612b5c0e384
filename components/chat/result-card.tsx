"use client";

import { type ReactNode, use, useState } from "react";
import { useTranslations } from "use-intl";
import type { Agenda as AgendaData } from "@/lib/office/calendar/event";
import type { FileList } from "@/lib/office/files/list-files";
import type { FileText } from "@/lib/office/files/read-file";
import type { SearchResults } from "@/lib/office/files/search-documents";
import type { Message } from "@/lib/office/messages/mailbox";
import type { MessageList } from "@/lib/office/messages/search-messages";
import type { TaskList } from "@/lib/office/tasks/list-tasks";
import type { Task } from "@/lib/office/tasks/task";
import { Agenda } from "../calendar/agenda";
import { FileRow, readerHref, Source } from "../files/file-links";
import { MessageRow } from "../inbox/message-row";
import { useDates } from "../shell/viewer";
import { TaskRow } from "../tasks/task-row";
import { ToolIcon } from "../tools/tool-icon";
import { Link } from "../ui/link";
import { ChatContext } from "./chat-context";

const FIRST_ROWS = 10;

/** A task as it is now, so that its checkbox never lies. */
export function CurrentTask({ task }: { task: Task }): ReactNode {
  const current = use(ChatContext).tasks[task.id];
  return <TaskRow task={current ?? task} isDeleted={current === null} />;
}

interface ListProps<Item> {
  tool: string;
  title: string;
  items: Item[];
  total?: number;
  empty: string;
  children: (shown: Item[]) => ReactNode;
}

function ListCard<Item>({
  tool,
  title,
  items,
  total = items.length,
  empty,
  children,
}: ListProps<Item>): ReactNode {
  const t = useTranslations("chat");
  const [isWhole, setWhole] = useState(false);
  const shown = isWhole ? items : items.slice(0, FIRST_ROWS);
  return (
    <section aria-label={title} className="card divide-y divide-line overflow-hidden">
      <h3 className="flex items-center gap-2 px-4 py-2.5 font-medium wrap-anywhere">
        <ToolIcon tool={tool} />
        {title}
      </h3>
      {items.length === 0 ? <p className="px-4 py-2.5 text-muted wrap-anywhere">{empty}</p> : children(shown)}
      {shown.length < items.length ? (
        <button
          type="button"
          className="w-full cursor-pointer px-4 py-2 text-left text-[13px] text-link hover:bg-hover"
          onClick={() => setWhole(true)}
        >
          {t("showAll", { count: items.length })}
        </button>
      ) : (
        shown.length < total && (
          <p className="px-4 py-2 text-[13px] text-muted">{t("andMore", { count: total - shown.length })}</p>
        )
      )}
    </section>
  );
}

/** What a read returned, drawn as the thing itself. */
export function ResultCard({ tool, title, data }: { tool: string; title: string; data: unknown }): ReactNode {
  const t = useTranslations();
  const { day } = useDates();

  switch (tool) {
    case "query_calendar": {
      const { from, to, events, total } = data as AgendaData;
      return (
        <ListCard
          tool={tool}
          title={from === to ? day(from) : `${day(from)} – ${day(to)}`}
          items={events}
          total={total}
          empty={t("calendar.free")}
        >
          {(shown) => <Agenda events={shown} onlyDay={from === to ? from : undefined} />}
        </ListCard>
      );
    }
    case "list_tasks": {
      const { tasks, total } = data as TaskList;
      return (
        <ListCard tool={tool} title={t("nav.tasks")} items={tasks} total={total} empty={t("tasks.noMatch")}>
          {(shown) =>
            shown.map((task) => (
              <div key={task.id} className="px-4 py-2.5">
                <CurrentTask task={task} />
              </div>
            ))
          }
        </ListCard>
      );
    }
    case "search_documents": {
      const { query, results } = data as SearchResults;
      return (
        <ListCard tool={tool} title={t("files.found", { query })} items={results} empty={t("files.noMatch")}>
          {(shown) => shown.map((result) => <Source key={result.path} result={result} query={query} />)}
        </ListCard>
      );
    }
    case "list_files": {
      const { files, total } = data as FileList;
      return (
        <ListCard tool={tool} title={t("nav.files")} items={files} total={total} empty={t("files.emptyHint")}>
          {(shown) => shown.map((file) => <FileRow key={file.path} file={file} />)}
        </ListCard>
      );
    }
    case "search_messages":
    case "read_message": {
      const { message, messages = [message!], total } = data as Partial<MessageList & { message: Message }>;
      return (
        <ListCard
          tool={tool}
          title={t("nav.inbox")}
          items={messages}
          total={total}
          empty={t("inbox.noMatch")}
        >
          {(shown) => shown.map((item) => <MessageRow key={item.id} message={item} />)}
        </ListCard>
      );
    }
    case "read_file": {
      const { path, text, offset } = data as FileText;
      return (
        <Link href={readerHref(path, offset)} className="card block space-y-1 px-4 py-2.5 hover:bg-hover">
          <div className="flex items-center gap-2 font-medium wrap-anywhere">
            <ToolIcon tool={tool} />
            {path}
          </div>
          <p className="line-clamp-4 text-[13px] text-muted wrap-anywhere">
            {text.slice(0, 600).replace(/^#+ /gm, "")}
          </p>
        </Link>
      );
    }
    case "execute_calculation": {
      const { expression, result } = data as { expression: string; result: string };
      return (
        <section aria-label={title} className="card flex w-fit items-center gap-2 px-4 py-2.5 tabular-nums">
          <ToolIcon tool={tool} />
          <p className="wrap-anywhere">
            <span className="text-muted">{expression} = </span>
            <strong className="font-semibold">{result}</strong>
          </p>
        </section>
      );
    }
    default:
      return <pre className="card overflow-x-auto px-4 py-2.5 text-xs">{JSON.stringify(data, null, 2)}</pre>;
  }
}
