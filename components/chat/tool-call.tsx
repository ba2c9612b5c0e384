"use client";

import { CircleAlert, LoaderCircle } from "lucide-react";
import { lazy, memo, type ReactNode, use } from "react";
import { useTranslations } from "use-intl";
import type { ToolPart } from "@/lib/agent/messages";
import type { Action } from "@/lib/tools/results";
import { ActionCard } from "../approvals/action-card";
import { useViewer } from "../shell/viewer";
import { AREA_CARDS } from "./area-cards";
import type { Cards } from "./cards";
import { ChatContext } from "./chat-context";
import { ResultCard } from "./result-card";

// It draws other tools' cards, so it cannot be one of them.
const RunReceipt = lazy(async () => ({ default: (await import("../workflows/run/run-receipt")).RunReceipt }));
const RECEIPTS: Cards["receipts"] = { ...AREA_CARDS.receipts, run_workflow: RunReceipt };

export function toolOf(part: ToolPart): string {
  return part.type.slice("tool-".length);
}

export function Working({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="flex items-center gap-2 text-muted">
      <LoaderCircle className="animate-spin" />
      {children}
    </p>
  );
}

function Receipt({ action }: { action: Action }): ReactNode {
  const again = use(ChatContext).resends.find(({ id }) => id === action.resent_as);
  const Done = action.state === "succeeded" ? RECEIPTS[action.tool] : undefined;
  return (
    <>
      <ActionCard action={action} receipt={Done && <Done action={action} />} />
      {again && <Receipt action={again} />}
    </>
  );
}

/** One line while it runs, then a card. A change is always drawn from the ledger, never from the model's words. */
export const ToolCall: (props: { part: ToolPart }) => ReactNode = memo(function ToolCall({
  part,
}: {
  part: ToolPart;
}) {
  const t = useTranslations("chat");
  const tool = toolOf(part);
  const label = useViewer().tools.find(({ name }) => name === tool);
  const title = label?.title ?? t("calledTool");
  const { output } = part;

  if (!output) return <Working>{label?.activity ?? t("thinking")}</Working>;
  if (output.action) return <Receipt action={output.action} />;
  if (output.ok) return <ResultCard tool={tool} title={title} data={output.data} />;
  return (
    <p className="flex gap-2 text-[13px] text-muted">
      <CircleAlert className="mt-0.5 text-warn" />
      <span className="wrap-anywhere">
        <span className="font-medium text-ink">{title}</span> ·{" "}
        {label ? output.error.message : t("noSuchTool")}
      </span>
    </p>
  );
});
