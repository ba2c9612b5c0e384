"use client";

import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import { runTool } from "@/lib/server-actions/tools";
import type { Action } from "@/lib/tools/results";
import { ActionCard } from "../approvals/action-card";
import type { Input } from "../tools/form-values";
import { ToolForm } from "../tools/tool-form";
import { Dialog } from "../ui/dialog";

interface Props {
  title: string;
  given?: Input;
  /** The user's latest sends as the ledger has them now, from which the card takes its state. */
  sends: Action[];
  onClose: () => void;
}

/** A form, and then the same card that a message from chat gets. */
export function ComposeDialog({ title, given, sends, onClose }: Props): ReactNode {
  const t = useTranslations("form");
  const [made, setMade] = useState<Action>();
  let card = sends.find(({ id }) => id === made?.id) ?? made;
  for (const send of sends.toReversed()) if (send.id === card?.resent_as) card = send;

  return (
    <Dialog title={title} onClose={onClose}>
      {card ? (
        <ActionCard key={card.id} action={card} isInDialog />
      ) : (
        <ToolForm
          tool="send_message"
          given={given}
          draftName={`message:${String(given?.reply_to_id ?? "new")}`}
          submitLabel={t("review")}
          onSubmit={(input, key) => runTool("send_message", input, key)}
          onDone={({ action }) => setMade(action)}
          onCancel={onClose}
        />
      )}
    </Dialog>
  );
}
