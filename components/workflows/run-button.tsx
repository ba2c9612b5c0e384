"use client";

import { Play } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState, useTransition } from "react";
import { useTranslations } from "use-intl";
import { runTool } from "@/lib/server-actions/tools";
import type { Result } from "@/lib/tools/results";
import type { Definition } from "@/lib/workflows/language/definition";
import type { RunSummary } from "@/lib/workflows/run/summary";
import { onSingleClick } from "../approvals/card-buttons";
import { useToast } from "../shell/toasts";
import { ToolForm } from "../tools/tool-form";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { runHref } from "./links";
import { defaultsOf, useInputFields } from "./use-input-fields";
import { useKeyed } from "./use-keyed";

interface Props {
  workflow: Pick<Definition, "name" | "inputs">;
  isPrimary?: boolean;
}

function InputsDialog({
  workflow: { name, inputs },
  onDone,
  onClose,
}: Props & { onDone: (result: Result) => void; onClose: () => void }): ReactNode {
  const t = useTranslations("workflows");
  const fields = useInputFields(inputs);
  return (
    <Dialog title={t("runNamed", { name })} onClose={onClose}>
      <ToolForm
        tool="run_workflow"
        spec={{ tool: "run_workflow", title: name, fields }}
        given={defaultsOf(inputs)}
        draftName={`run:${name}:${inputs.map((input) => input.name).join()}`}
        submitLabel={t("run")}
        onSubmit={(given, key) => runTool("run_workflow", { name, inputs: given }, key)}
        onDone={onDone}
        onCancel={onClose}
      />
    </Dialog>
  );
}

/** Asks for the inputs, if there are any, and then shows the run. */
export function RunButton({ workflow, isPrimary }: Props): ReactNode {
  const t = useTranslations("workflows");
  const [router, toast] = [useRouter(), useToast()];
  const { busy, call } = useKeyed();
  const [isLeaving, leave] = useTransition();
  const [isAsking, setAsking] = useState(false);
  const { name, inputs } = workflow;

  function show(result: Result | null): void {
    setAsking(false);
    if (result?.ok) leave(() => router.push(runHref((result.data as RunSummary).run_id)));
    else if (result) toast({ text: result.error.message });
  }
  const start = () => (inputs.length > 0 ? setAsking(true) : void call("run_workflow", { name }).then(show));

  return (
    <>
      <Button
        look={isPrimary ? "primary" : "plain"}
        icon={Play}
        busy={busy || isLeaving}
        aria-label={t("runNamed", { name })}
        onClick={onSingleClick(start)}
      >
        {t("run")}
      </Button>
      {isAsking && <InputsDialog workflow={workflow} onDone={show} onClose={() => setAsking(false)} />}
    </>
  );
}
