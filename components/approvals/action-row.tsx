"use client";

import { ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { Action } from "@/lib/tools/results";
import { ToolIcon } from "../tools/tool-icon";
import { IconButton } from "../ui/button";
import { Exposed } from "../ui/exposed";
import { ErrorNotice } from "../ui/notice";
import { ActionCard } from "./action-card";
import { UndoButton } from "./card-buttons";
import { CardNotices } from "./card-notices";
import { Provenance } from "./provenance";
import { StateBadge } from "./state-badge";
import { useAction } from "./use-action";

function summarise({ preview: { fields, body } }: Action): string {
  const values = fields.map(({ value, before }) => (before === undefined ? value : `${before} → ${value}`));
  return [...values, body ?? []].flat().join(" · ").slice(0, 200).replace(/\s+/g, " ");
}

/** One line of the ledger, which opens into its card. */
export function ActionRow({ action: given }: { action: Action }): ReactNode {
  const t = useTranslations("common");
  const control = useAction(given);
  const { action } = control;
  const [isOpen, setOpen] = useState(false);
  return (
    <li data-state={action.state} className="space-y-1 py-2.5 pr-2 pl-4">
      <div className="flex items-center gap-2">
        <ToolIcon tool={action.tool} />
        <span className="shrink-0 font-medium">{action.preview.title}</span>
        <StateBadge action={action} />
        <span className="flex-1" />
        {!isOpen && <UndoButton control={control} />}
        <IconButton
          icon={isOpen ? ChevronUp : ChevronDown}
          label={t("details")}
          aria-expanded={isOpen}
          className="-my-1"
          onClick={() => setOpen(!isOpen)}
        />
      </div>
      <div className="space-y-1 pr-2 pl-6">
        {isOpen ? (
          <ActionCard action={action} />
        ) : (
          <>
            <p className="truncate">
              <Exposed text={summarise(action)} />
            </p>
            <CardNotices action={action} />
          </>
        )}
        <ErrorNotice error={control.error} />
        <Provenance action={action} />
      </div>
    </li>
  );
}
