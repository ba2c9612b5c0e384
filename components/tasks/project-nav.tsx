"use client";

import { Ellipsis, Hash, Plus, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import { v4 as uuid } from "uuid";
import type { Project } from "@/lib/office/tasks/project";
import { runTool } from "@/lib/server-actions/tools";
import type { FormSpec } from "@/lib/tools/forms";
import type { Result } from "@/lib/tools/results";
import { ToolForm } from "../tools/tool-form";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Link } from "../ui/link";
import { useQuery } from "../ui/use-query";
import { useRequest } from "../ui/use-request";
import { useDesk } from "./desk";
import { Menu } from "../ui/menu";

/** Names a new project, or renames this one. */
function NameDialog({ project, onClose }: { project?: Project; onClose: () => void }): ReactNode {
  const t = useTranslations();
  const { receipt } = useDesk();
  const query = useQuery();
  const tool = project ? "update_project" : "create_project";
  const title = t(project ? "projects.rename" : "projects.add");
  const spec: FormSpec = {
    tool,
    title,
    fields: [{ name: "name", label: t("projects.name"), kind: "text", required: true }],
  };

  function finish(result: Result): void {
    receipt(t(project ? "projects.changed" : "projects.created"), result);
    onClose();
    const made = (result.data as { project: Project } | null)?.project;
    if (made && !project) query.set({ project: made.id, wide: null, cursor: null });
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <ToolForm
        {...{ tool, spec }}
        given={project && { project: project.id, name: project.name }}
        draftName={`project:${project?.id ?? "new"}`}
        submitLabel={t("common.save")}
        onSubmit={(input, key) => runTool(tool, input, key)}
        onDone={finish}
        onCancel={onClose}
      />
    </Dialog>
  );
}

export function ProjectMenu({ project }: { project: Project }): ReactNode {
  const t = useTranslations("projects");
  const { receipt } = useDesk();
  const { run } = useRequest();
  const [isRenaming, setRenaming] = useState(false);
  async function call(tool: string, text: string, input = {}): Promise<void> {
    const result = await run(() => runTool(tool, { project: project.id, ...input }, uuid()));
    if (result) receipt(text, result);
  }
  const shared = !project.shared;
  const items = [
    { label: t("rename"), onChoose: () => setRenaming(true) },
    {
      label: t(shared ? "share" : "unshare"),
      onChoose: () => void call("update_project", t(shared ? "nowShared" : "nowPrivate"), { shared }),
    },
    { label: t("remove"), onChoose: () => void call("delete_project", t("removed")) },
  ];
  return (
    <>
      <Menu isCompact icon={Ellipsis} label={t("options")} items={items} />
      {isRenaming && <NameDialog project={project} onClose={() => setRenaming(false)} />}
    </>
  );
}

const TAB =
  "flex h-7 shrink-0 items-center gap-1.5 rounded-md px-2 text-[13px] text-muted -outline-offset-2 hover:bg-hover hover:text-ink aria-[current]:bg-hover aria-[current]:font-medium aria-[current]:text-ink pointer-coarse:h-9";

export function ProjectNav(): ReactNode {
  const t = useTranslations("projects");
  const { projects, project } = useDesk();
  const query = useQuery();
  const [isAdding, setAdding] = useState(false);
  const to = (id: string | null) => ({
    href: query.href({ project: id, wide: null, cursor: null }),
    "aria-current": id === (project?.id ?? null) ? ("page" as const) : undefined,
  });
  return (
    <div
      role="group"
      aria-label={t("label")}
      className="relative flex items-center gap-1 max-md:overflow-x-auto md:flex-wrap"
    >
      <Link {...to(null)} className={TAB}>
        {t("all")}
      </Link>
      {projects.map(({ id, name, shared, open_tasks }) => (
        <Link key={id} {...to(id)} className={TAB}>
          {shared ? (
            <Users role="img" aria-label={t("shared")} className="size-3.5" />
          ) : (
            <Hash className="size-3.5" />
          )}
          <span className="max-w-40 truncate">{name}</span>
          {open_tasks > 0 && (
            <span className="text-xs font-normal text-muted tabular-nums">{open_tasks}</span>
          )}
        </Link>
      ))}
      <Button look="quiet" icon={Plus} className="h-7 font-normal" onClick={() => setAdding(true)}>
        {t("add")}
      </Button>
      {isAdding && <NameDialog onClose={() => setAdding(false)} />}
    </div>
  );
}
