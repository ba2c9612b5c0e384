"use client";

import { ListChecks, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { TaskList } from "@/lib/office/tasks/list-tasks";
import type { Task } from "@/lib/office/tasks/task";
import type { FormSpec } from "@/lib/tools/forms";
import { Button } from "../ui/button";
import { FilterSelect } from "../ui/filter-select";
import { Link } from "../ui/link";
import { Empty, Page } from "../ui/page";
import { Pager } from "../ui/pager";
import { SearchBox } from "../ui/search-box";
import { useQuery } from "../ui/use-query";
import { AddTaskDialog, EditTaskDialog } from "./task-dialogs";
import { TaskRow } from "./task-row";

export interface TaskGroup extends TaskList {
  name: "overdue" | "today" | "upcoming" | "done";
}

interface Props {
  groups: TaskGroup[];
  forms: { create?: FormSpec; update?: FormSpec };
}

const PRIORITIES = ["urgent", "high", "medium", "low"] as const;

/** Each count is also a filter for its group. */
function Counts({ groups }: { groups: TaskGroup[] }): ReactNode {
  const t = useTranslations("values");
  const query = useQuery();
  return (
    <div className="grid grid-cols-4 gap-2 sm:gap-3">
      {groups.map(({ name, total }) => {
        const isChosen = query.get("group") === name;
        return (
          <Link
            key={name}
            href={query.href({ group: isChosen ? null : name, cursor: null })}
            aria-current={isChosen || undefined}
            className="card px-2.5 py-2 hover:border-edge aria-[current]:border-accent aria-[current]:bg-accent/5 sm:px-4 sm:py-3"
          >
            <div className="truncate text-xs text-muted">{t(name)}</div>{" "}
            <div
              className={`text-2xl font-semibold tabular-nums ${name === "overdue" && total > 0 ? "text-bad" : ""}`}
            >
              {total}
            </div>
          </Link>
        );
      })}
    </div>
  );
}

function Group({
  group: { name, tasks, total, next_cursor },
  onOpen,
}: {
  group: TaskGroup;
  onOpen: (task: Task) => void;
}): ReactNode {
  const t = useTranslations();
  const query = useQuery();
  return (
    <section aria-label={t(`values.${name}`)} className="space-y-2">
      <h2 className="text-[13px] font-semibold">
        {t(`values.${name}`)} <span className="ml-1 font-normal text-muted">{total}</span>
      </h2>
      <ul className="card divide-y divide-line">
        {tasks.map((task) => (
          <li key={task.id} className="px-3.5 py-2.5">
            <TaskRow task={task} isOverdue={name === "overdue"} onOpen={() => onOpen(task)} />
          </li>
        ))}
      </ul>
      {query.get("group") === name ? (
        <Pager next={next_cursor} />
      ) : (
        next_cursor && (
          <Link href={query.href({ group: name })} className="link text-[13px]">
            {t("chat.showAll", { count: total })}
          </Link>
        )
      )}
    </section>
  );
}

export function Dashboard({ groups, forms }: Props): ReactNode {
  const t = useTranslations();
  const query = useQuery();
  // In the address, so that a reload opens the form again with what was typed.
  const openId = query.get("edit");
  const open =
    openId === "new" ? openId : groups.flatMap(({ tasks }) => tasks).find(({ id }) => id === openId);
  const setOpen = (task: Task | "new" | null) =>
    query.setLocally({ edit: task === "new" ? task : (task?.id ?? null) });
  const chosen = query.get("group");
  const shown = groups.filter(({ name, total }) => total > 0 && (!chosen || name === chosen));
  const isFiltered = Boolean(chosen || query.get("q") || query.get("priority"));
  const close = () => setOpen(null);

  const addButton = (
    <Button look="primary" icon={Plus} onClick={() => setOpen("new")}>
      {t("tasks.add")}
    </Button>
  );
  return (
    <Page title={t("nav.tasks")} actions={addButton}>
      <Counts groups={groups} />
      <div className="flex gap-2">
        <SearchBox label={t("tasks.search")} />
        <FilterSelect
          name="priority"
          label={t("tasks.priority")}
          any={t("tasks.anyPriority")}
          options={PRIORITIES.map((name) => [name, t(`values.${name}`)])}
        />
      </div>
      {shown.map((group) => (
        <Group key={group.name} group={group} onOpen={setOpen} />
      ))}
      {shown.length === 0 && !isFiltered && (
        <Empty icon={ListChecks} title={t("tasks.empty")} hint={t("tasks.emptyHint")} />
      )}
      {shown.length === 0 && isFiltered && (
        <Empty icon={ListChecks} title={t("tasks.noMatch")}>
          <Link href="/tasks" className="link">
            {t("tasks.clear")}
          </Link>
        </Empty>
      )}
      {open === "new" ? (
        <AddTaskDialog spec={forms.create} onClose={close} />
      ) : (
        open && <EditTaskDialog spec={forms.update} task={open} onClose={close} />
      )}
    </Page>
  );
}
