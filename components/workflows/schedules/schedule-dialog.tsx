"use client";

import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { Action } from "@/lib/tools/results";
import type { WorkflowView } from "@/lib/workflows/list-workflows";
import type { ScheduleView } from "@/lib/workflows/schedules/view";
import { useToast } from "../../shell/toasts";
import { FormFields } from "../../tools/form-fields";
import { type Input, withField } from "../../tools/form-values";
import { Dialog } from "../../ui/dialog";
import { DialogForm } from "../../ui/dialog-form";
import { Field } from "../../ui/field";
import { useStored } from "../../ui/use-stored";
import { defaultsOf, useInputFields } from "../use-input-fields";
import { useKeyed } from "../use-keyed";
import { ScheduleCard } from "./schedule-card";
import { useMessageFields } from "./use-message-fields";
import { WhenField } from "./when-field";

export type Schedulable = Pick<WorkflowView, "id" | "name" | "inputs">;

const KINDS = ["workflow", "prompt", "message"] as const;

interface Typed {
  kind: (typeof KINDS)[number];
  when: string;
  workflow: string;
  inputs: Input;
  prompt: string;
  message: Input;
}

interface Props {
  /** The one being edited. */
  schedule?: ScheduleView;
  workflows: Schedulable[];
  /** It is for the one workflow that is given. */
  isOfOne?: boolean;
  onClose: () => void;
}

function firstTyped({ schedule, workflows, isOfOne }: Props): Typed {
  return {
    kind: schedule?.prompt ? "prompt" : schedule?.message ? "message" : "workflow",
    when: schedule?.cron ?? schedule?.when ?? "",
    workflow: schedule?.name ?? (isOfOne ? workflows[0]!.name : ""),
    ...{ inputs: schedule?.inputs ?? {}, prompt: schedule?.prompt ?? "", message: schedule?.message ?? {} },
  };
}

export function ScheduleDialog(props: Props): ReactNode {
  const { schedule, workflows, isOfOne, onClose } = props;
  const t = useTranslations();
  const toast = useToast();
  const request = useKeyed();
  const [card, setCard] = useState<Action>();
  const first = firstTyped(props);
  const [kept, keep] = useStored<Partial<Typed>>(`schedule:${schedule?.id ?? first.workflow}`);
  const typed = { ...first, ...kept };
  const set = (change: Partial<Typed>) => keep({ ...kept, ...change });
  const { kind, when, workflow, prompt, message } = typed;

  const declared = workflows.find(({ name }) => name === workflow)?.inputs ?? [];
  const [inputFields, messageFields] = [useInputFields(declared), useMessageFields()];
  // The workflow may have lost an input since.
  const inputs = Object.fromEntries(
    Object.entries(typed.inputs).filter(([name]) => declared.some((input) => input.name === name)),
  );
  const isSameTime = schedule && when === first.when;

  function finish(): void {
    keep(null);
    onClose();
  }

  async function save(): Promise<void> {
    const task = { workflow: { inputs }, prompt: { prompt }, message: { message } }[kind];
    const result = await (schedule
      ? request.call("update_schedule", { id: schedule.id, ...task, ...(!isSameTime && { when }) })
      : request.call("create_schedule", { when, ...task, ...(kind === "workflow" && { workflow }) }));
    if (result?.action?.state === "pending") return setCard(result.action);
    if (!result?.ok) return;
    toast({ text: t(schedule ? "schedules.changed" : "schedules.started"), action: result.action });
    finish();
  }

  if (card) return <ScheduleCard action={card} onMade={finish} onClose={() => setCard(undefined)} />;
  return (
    <Dialog
      title={t(schedule ? "schedules.editNamed" : "schedules.new", { name: first.workflow })}
      onClose={onClose}
    >
      <DialogForm
        verb={t(kind === "message" ? "form.review" : schedule ? "common.save" : "schedules.start")}
        request={request}
        onSubmit={save}
        onCancel={finish}
      >
        <WhenField
          value={when}
          unchanged={isSameTime ? schedule : undefined}
          onChange={(when) => set({ when })}
        />
        {!schedule && !isOfOne && (
          <fieldset className="flex flex-wrap gap-x-4">
            <legend className="mb-1 text-[13px] font-medium">{t("schedules.what")}</legend>
            {KINDS.map((one) => (
              <label key={one} className="flex min-h-7 items-center gap-1.5">
                <input type="radio" name="kind" checked={kind === one} onChange={() => set({ kind: one })} />
                {t(`schedules.${one}`)}
              </label>
            ))}
          </fieldset>
        )}
        {kind === "workflow" && !schedule && !isOfOne && (
          <Field label={t("workflows.one")}>
            {(control) => (
              <select
                {...control}
                required
                value={workflow}
                onChange={({ target }) => set({ workflow: target.value, inputs: {} })}
              >
                <option value="">{t("common.choose")}</option>
                {workflows.map(({ name }) => (
                  <option key={name}>{name}</option>
                ))}
              </select>
            )}
          </Field>
        )}
        {kind === "workflow" && (
          <FormFields
            key={workflow}
            tool="run_workflow"
            fields={inputFields}
            input={{ ...defaultsOf(declared), ...inputs }}
            onChange={(name, value = "") => set({ inputs: withField(inputs, name, value) })}
          />
        )}
        {kind === "prompt" && (
          <Field label={t("schedules.ask")} hint={t("schedules.promptHint")}>
            {(control) => (
              <textarea
                {...control}
                required
                rows={4}
                value={prompt}
                onChange={({ target }) => set({ prompt: target.value })}
              />
            )}
          </Field>
        )}
        {kind === "message" && (
          <>
            <FormFields
              tool="send_message"
              fields={messageFields}
              input={message}
              onChange={(name, value) => set({ message: withField(message, name, value) })}
            />
            <p className="text-xs text-muted">{t("schedules.messageHint")}</p>
          </>
        )}
      </DialogForm>
    </Dialog>
  );
}
