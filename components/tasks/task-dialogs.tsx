"use client";

import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import { v4 as uuid } from "uuid";
import type { Task } from "@/lib/office/tasks/task";
import { runTool } from "@/lib/server-actions/tools";
import type { FormSpec } from "@/lib/tools/forms";
import type { Result } from "@/lib/tools/results";
import { useToast } from "../shell/toasts";
import type { Input } from "../tools/form-values";
import { ToolForm } from "../tools/tool-form";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { useRequest } from "../ui/use-request";

interface Props {
  spec: FormSpec | undefined;
  onClose: () => void;
}

const MAY_BE_EMPTY = ["due_date", "assignee", "project", "notes"];

function useFinish(onClose: () => void): (text: string, result: Result) => void {
  const toast = useToast();
  return (text, { error, action }) => {
    toast({ text: error?.message ?? text, action });
    onClose();
  };
}

export function AddTaskDialog({ spec, onClose }: Props): ReactNode {
  const t = useTranslations("tasks");
  const finish = useFinish(onClose);
  return (
    <Dialog title={t("add")} onClose={onClose}>
      <ToolForm
        tool="create_task"
        spec={spec}
        given={{ priority: "medium" }}
        draftName="new-task"
        submitLabel={t("add")}
        onSubmit={(input, key) => runTool("create_task", input, key)}
        onDone={(result) => finish(t("created"), result)}
        onCancel={onClose}
      />
    </Dialog>
  );
}

/** Only what the user changed is sent, so an edit made elsewhere to another field survives. */
function changesOf(shown: Input, input: Input): Input {
  const changed = Object.keys(shown).filter((name) => (input[name] ?? null) !== shown[name]);
  return Object.fromEntries(
    changed.map((name) => [name, input[name] ?? (MAY_BE_EMPTY.includes(name) ? null : shown[name])]),
  );
}

export function EditTaskDialog({ spec, task, onClose }: Props & { task: Task }): ReactNode {
  const t = useTranslations();
  const finish = useFinish(onClose);
  const { busy, run } = useRequest();
  const [deleteKey] = useState(() => uuid());
  const { id, title, status, priority, project, notes } = task;
  const due_date = task.due_date?.slice(0, 16).replace("T", " ") ?? null;
  const shown = { title, status, priority, project, notes, due_date, assignee: task.assignee?.email ?? null };

  async function save(input: Input, key: string): Promise<Result> {
    const changes = changesOf(shown, input);
    return Object.keys(changes).length > 0
      ? runTool("update_task", { id, ...changes }, key)
      : { ok: true, data: null, error: null };
  }

  async function remove(): Promise<void> {
    const result = await run(() => runTool("delete_task", { id }, deleteKey));
    if (result) finish(t("tasks.removed"), result);
  }

  // To the tool an empty title means "unchanged", but here it would look like erasing it.
  const fields = spec?.fields.map((field) => ({ ...field, required: field.name === "title" }));
  return (
    <Dialog title={t("tasks.edit")} onClose={onClose}>
      <ToolForm
        tool="update_task"
        spec={spec && fields && { ...spec, fields }}
        given={shown}
        draftName={`task:${id}`}
        submitLabel={t("common.save")}
        onSubmit={save}
        onDone={(result) => (result.action ? finish(t("tasks.changed"), result) : onClose())}
        onCancel={onClose}
      >
        <Button look="quiet" icon={Trash2} busy={busy} className="text-bad" onClick={() => void remove()}>
          {t("common.delete")}
        </Button>
      </ToolForm>
    </Dialog>
  );
}
