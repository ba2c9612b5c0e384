"use client";

import { ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { Action, Preview } from "@/lib/tools/results";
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

/** What it is about comes first. The rest keeps its labels, without which "Yes" or a clash would say nothing. */
function Summary({ fields, items, body }: Preview): ReactNode {
  const t = useTranslations("activity");
  const names = items?.flatMap(({ label, isSkipped }) => (isSkipped ? [] : label)).join(", ");
  // A workflow's steps are too long for a line.
  const brief = fields.filter(({ workflow }) => !workflow);
  const facts = brief.map(({ label, value: after, before }, index) => {
    const value = before === undefined ? after : `${before} → ${after}`;
    const isBare = index === 0 ? !names : label === brief[index - 1]!.label;
    return isBare ? value : t("fact", { label, value });
  });
  const text = [names, ...facts, body].filter(Boolean).join(" · ");
  return <Exposed text={text.slice(0, 200).replace(/\s+/g, " ")} />;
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
        <span className="min-w-0 font-medium wrap-anywhere">{action.preview.title}</span>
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
              <Summary {...action.preview} />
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
