"use client";

import { CalendarDays, CircleDashed, Flag, Hash, Trash2, UserRound, X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { PRIORITIES, STATUSES } from "@/lib/office/tasks/values";
import type { Choice } from "@/lib/tools/define";
import { Button, IconButton } from "../ui/button";
import { useDesk } from "./desk";
import { Menu } from "../ui/menu";
import type { Change } from "./use-changes";

interface Props {
  people: Choice[];
  /** Opens the form, for what the menus do not offer. */
  onEdit: () => void;
}

export function BulkBar({ people, onEdit }: Props): ReactNode {
  const t = useTranslations();
  const { groups, projects, selection, change, remove } = useDesk();
  const { ids } = selection;
  const shown = groups.flatMap(({ tasks }) => tasks.map(({ id }) => id));
  const item = (label: string, fields: Change) => ({ label, onChoose: () => change(ids, fields) });
  const other = { label: t("tasks.other"), onChoose: onEdit };
  const menus = [
    {
      name: "status",
      icon: CircleDashed,
      items: STATUSES.map((status) => item(t(`values.${status}`), { status })),
    },
    {
      name: "due",
      icon: CalendarDays,
      items: [
        item(t("values.today"), { due_date: "today" }),
        item(t("tasks.tomorrow"), { due_date: "tomorrow" }),
        item(t("tasks.nextWeek"), { due_date: "Monday next week" }),
        item(t("values.undated"), { due_date: null }),
        other,
      ],
    },
    {
      name: "priority",
      icon: Flag,
      items: PRIORITIES.toReversed().map((priority) => item(t(`values.${priority}`), { priority })),
    },
    {
      name: "assignee",
      icon: UserRound,
      items: [
        ...people.map(({ label, value }) => item(label, { assignee: value })),
        item(t("tasks.nobody"), { assignee: null }),
        other,
      ],
    },
    {
      name: "project",
      icon: Hash,
      items: [
        ...projects.map(({ id, name, shared }) =>
          item(shared ? `${name} · ${t("projects.shared")}` : name, { project: id }),
        ),
        item(t("projects.without"), { project: null }),
        other,
      ],
    },
  ] as const;

  return (
    <section
      aria-label={t("tasks.selection")}
      className="card sticky top-2 z-10 flex items-start gap-1 border-accent/60 p-1 shadow-md"
    >
      <div className="flex flex-1 flex-wrap items-center">
        <span role="status" className="px-2 text-[13px] font-medium tabular-nums">
          {t("tasks.selected", { count: ids.length })}
        </span>
        {ids.length < shown.length && (
          <Button look="quiet" className="text-link" onClick={() => selection.set(shown)}>
            {t("tasks.selectAll")}
          </Button>
        )}
        {ids.length > 0 && (
          <>
            {menus.map(({ name, icon, items }) => (
              <Menu key={name} label={t(`tasks.${name}`)} icon={icon} items={[...items]} />
            ))}
            <IconButton
              icon={Trash2}
              label={t("common.delete")}
              className="text-bad"
              onClick={() => remove(ids)}
            />
          </>
        )}
      </div>
      <IconButton icon={X} label={t("tasks.endSelection")} onClick={() => selection.set(null)} />
    </section>
  );
}
