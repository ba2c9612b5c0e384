"use client";

import { Upload } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useFormatter, useTranslations } from "use-intl";
import { inspectWorkflowFile } from "@/lib/server-actions/workflows";
import { failure, type Result } from "@/lib/tools/results";
import type { Inspection } from "@/lib/workflows/editor";
import { useToast } from "../shell/toasts";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { DialogForm } from "../ui/dialog-form";
import { ErrorNotice, Notice } from "../ui/notice";
import { useRequest } from "../ui/use-request";
import { type Saved, workflowHref } from "./links";
import { StepList } from "./step-outline";
import { useKeyed } from "./use-keyed";
import { usePlainMessage } from "./use-plain-message";

/** More than the longest workflow takes, and less than a server action accepts. */
const MOST_KILOBYTES = 900;

function Review({ file, onClose }: { file: Inspection; onClose: () => void }): ReactNode {
  const t = useTranslations("workflows");
  const [format, toast, plain] = [useFormatter(), useToast(), usePlainMessage()];
  const request = useKeyed();
  const { workflow, replaces, freeName, remarks, sends, deletes } = file;

  async function save(name: string, version: number): Promise<void> {
    const steps = workflow.steps.map(({ step }) => step);
    const result = await request.call<Saved>("save_workflow", { ...workflow, name, steps, version });
    if (!result?.ok) return;
    toast({ text: t("imported", { name }), action: result.action, href: workflowHref(result.data.workflow) });
    onClose();
  }

  return (
    <DialogForm
      verb={t(replaces ? "replace" : "importIt")}
      isDanger={replaces > 0}
      request={request}
      onSubmit={() => save(workflow.name, replaces)}
      onCancel={onClose}
      wayOut={replaces > 0 && <Button onClick={() => void save(freeName, 0)}>{t("keepBoth")}</Button>}
    >
      <h3 className="font-medium wrap-anywhere">{workflow.name}</h3>
      {replaces > 0 && <Notice tone="warn">{t("exists", { name: workflow.name, other: freeName })}</Notice>}
      {sends.length > 0 && <Notice tone="warn">{t("sends", { steps: format.list(sends) })}</Notice>}
      {deletes.length > 0 && <Notice tone="warn">{t("deletes", { steps: format.list(deletes) })}</Notice>}
      {remarks.length > 0 && <Notice tone="neutral">{remarks.map(plain).join("\n")}</Notice>}
      {/* It takes the first focus, which Replace must not. */}
      <div tabIndex={0} className="rounded-lg">
        <StepList workflow={workflow} />
      </div>
    </DialogForm>
  );
}

/** A file's steps are shown before anything is saved. */
export function ImportButton(): ReactNode {
  const t = useTranslations("workflows");
  const picker = useRef<HTMLInputElement>(null);
  const { busy, run } = useRequest();
  const [read, setRead] = useState<{ name: string; result: Result<Inspection> }>();
  const close = () => setRead(undefined);

  async function open(file: File): Promise<void> {
    const message = t("tooLarge", { size: MOST_KILOBYTES });
    const result =
      file.size > MOST_KILOBYTES * 1000
        ? failure({ code: "LIMIT_EXCEEDED", message, retryable: false, request_id: "" })
        : await run(() => inspectWorkflowFile(file));
    if (result) setRead({ name: file.name, result });
  }

  return (
    <>
      <Button icon={Upload} busy={busy} onClick={() => picker.current?.click()}>
        <span className="max-sm:sr-only">{t("import")}</span>
      </Button>
      <input
        ref={picker}
        type="file"
        accept=".yaml,.yml,.json"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) void open(target.files[0]);
          target.value = "";
        }}
      />
      {read && (
        <Dialog
          title={t(read.result.ok ? "importNamed" : "notImported", { name: read.name })}
          onClose={close}
        >
          {read.result.ok ? (
            <Review file={read.result.data} onClose={close} />
          ) : (
            <ErrorNotice error={read.result.error} />
          )}
        </Dialog>
      )}
    </>
  );
}
