"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useTranslations } from "use-intl";
import { checkWorkflow } from "@/lib/server-actions/workflows";
import type { Findings, Palette } from "@/lib/workflows/editor";
import type { Readable } from "@/lib/workflows/readable";
import { useToast } from "../../shell/toasts";
import { Button } from "../../ui/button";
import { Field } from "../../ui/field";
import { ErrorNotice, Notice } from "../../ui/notice";
import { Page } from "../../ui/page";
import { useHydrated } from "../../ui/use-hydrated";
import { useStored } from "../../ui/use-stored";
import { type Saved, workflowHref } from "../links";
import { useKeyed } from "../use-keyed";
import { usePausedAnswer } from "../use-paused-answer";
import { usePlainMessage } from "../use-plain-message";
import { type Draft, renameIn, toDraft, toInput } from "./draft";
import { InputsEditor } from "./inputs-editor";
import { StepsEditor } from "./steps-editor";

interface Props {
  /** Null, with version 0, for a workflow that is not saved yet. */
  id: string | null;
  version: number;
  workflow: Readable;
  palette: Palette;
  /** What was typed is kept under this name until it is saved or discarded. */
  draftName: string;
  /** On a draft that was made from a chat. */
  remarks?: string[];
}

export function EditorPage({ id, version, workflow, palette, draftName, remarks }: Props): ReactNode {
  const t = useTranslations();
  const [router, toast, plain] = [useRouter(), useToast(), usePlainMessage()];
  const { busy, error, run, call, reset } = useKeyed();
  const [kept, keep] = useStored<Draft>(`workflow:${draftName}`);
  const [saving, setSaving] = useState<Draft>();
  const [hasTyped, setHasTyped] = useState(false);
  const [openKey, setOpenKey] = useState<number>();
  const form = useRef<HTMLFormElement>(null);
  const draft = saving ?? kept ?? toDraft(workflow, version);
  function edit(change: Partial<Draft>): void {
    setHasTyped(true);
    reset();
    keep({ ...draft, ...change });
  }
  const onRename = (from: string, to: string) => edit({ steps: renameIn(draft.steps, from, to) });

  // Steps are checked while the name is still to come.
  const input = toInput({ ...draft, name: draft.name.trim() || t("workflowEditor.new") });
  const question = JSON.stringify(input);
  const { answer, isCurrent } = usePausedAnswer(draft.steps.length > 0 ? question : "", () =>
    checkWorkflow(input, id),
  );
  const [refusal, setRefusal] = useState<{ question: string; findings: Findings }>();
  const isRefused = refusal?.question === question;
  const findings = isRefused ? refusal.findings : isCurrent ? (answer?.data ?? undefined) : undefined;

  async function save(): Promise<void> {
    const checked = (await run(() => checkWorkflow(input, id)))?.data;
    if (!checked) return;
    if (checked.problem) {
      flushSync(() => {
        setRefusal({ question, findings: checked });
        setOpenKey(draft.steps[checked.problem!.step ?? -1]?.key ?? openKey);
      });
      return form.current?.querySelector<HTMLElement>("[data-problem]")?.focus();
    }
    // The page is redrawn with the new version before the answer is here, which must not look like another tab's.
    setSaving(draft);
    const result = await call<Saved>("save_workflow", {
      ...input,
      id: id ?? undefined,
      version: draft.version,
    });
    if (!result?.ok) return setSaving(undefined);
    keep(null);
    toast({ text: t("common.saved"), action: id ? result.action : undefined });
    router.replace(workflowHref(result.data.workflow));
  }

  function discard(): void {
    reset();
    keep(null);
  }

  function cancel(): void {
    discard();
    router.push(id ? workflowHref({ id, name: workflow.name }) : "/workflows");
  }

  const choice = (label: string, onClick: () => void) => (
    <button type="button" className="link mr-3 cursor-pointer" onClick={onClick}>
      {label}
    </button>
  );
  const isStale = !saving && draft.version !== version;
  // What was typed is known only in the browser.
  const isReady = useHydrated();

  return (
    <Page title={t(id ? "workflowEditor.edit" : "workflowEditor.new")}>
      <form
        ref={form}
        hidden={!isReady}
        inert={Boolean(saving)}
        className="space-y-6"
        onSubmit={(event) => {
          event.preventDefault();
          void save();
        }}
      >
        {kept && !hasTyped && !isStale && (
          <Notice tone="accent">
            {t("common.restored")} {choice(t("common.discard"), discard)}
          </Notice>
        )}
        {remarks && (
          <Notice tone="neutral">{[t("workflowEditor.fromChat"), ...remarks.map(plain)].join("\n")}</Notice>
        )}
        <div className="grid gap-3 sm:grid-cols-[1fr_2fr]">
          <Field label={t("fieldNames.name")}>
            {(control) => (
              <input
                {...control}
                required
                pattern=".*\S.*"
                maxLength={100}
                autoComplete="off"
                value={draft.name}
                onChange={({ target }) => edit({ name: target.value })}
              />
            )}
          </Field>
          <Field label={t("workflowEditor.description")}>
            {(control) => (
              <textarea
                {...control}
                rows={1}
                maxLength={1000}
                className={`${control.className} field-sizing-content resize-none`}
                value={draft.description ?? ""}
                onChange={({ target }) => edit({ description: target.value || undefined })}
              />
            )}
          </Field>
        </div>
        <InputsEditor inputs={draft.inputs} onChange={(inputs) => edit({ inputs })} onRename={onRename} />
        <StepsEditor
          {...{ draft, palette, findings, isRefused, openKey, onRename }}
          onOpen={setOpenKey}
          onChange={(steps) => edit({ steps })}
        />
        <div className="sticky bottom-0 space-y-2 border-t border-line bg-page py-3">
          {isStale && (
            <Notice tone="warn" role="status">
              <p>{t("workflowEditor.stale")}</p>
              {choice(t("workflowEditor.takeTheirs"), discard)}
              {choice(t("workflowEditor.keepMine"), () => edit({ version }))}
            </Notice>
          )}
          {isRefused && findings?.problem?.step === null && (
            <Notice tone="bad" role="alert">
              {findings.problem.message}
            </Notice>
          )}
          <ErrorNotice error={error} />
          <div className="flex gap-2">
            <Button type="submit" look="primary" busy={busy || Boolean(saving)}>
              {t("common.save")}
            </Button>
            <Button onClick={cancel}>{t(kept ? "workflowEditor.discard" : "common.cancel")}</Button>
          </div>
        </div>
      </form>
    </Page>
  );
}
