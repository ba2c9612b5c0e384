"use client";

import { CheckCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { approveAll } from "@/lib/server-actions/tools";
import type { Action } from "@/lib/tools/results";
import { Button } from "../ui/button";
import { ErrorNotice } from "../ui/notice";
import { useRequest } from "../ui/use-request";
import { onSingleClick } from "./card-buttons";
import { useAnyEditing } from "./open-editors";

interface Props {
  cards: Action[];
  /** How many wait, if some are not on show. */
  total?: number;
}

/** Approves exactly the cards on show, each at the revision on show. */
export function ApproveAll({ cards, total = cards.length }: Props): ReactNode {
  const t = useTranslations("card");
  const { busy, error, run } = useRequest();
  const isEditing = useAnyEditing(cards.map(({ id }) => id));
  const approve = () => approveAll(cards.map(({ id, revision }) => ({ id, revision })));
  return (
    <>
      {cards.length > 1 && (
        <Button
          icon={CheckCheck}
          busy={busy}
          disabled={isEditing}
          onClick={onSingleClick(() => void run(approve))}
        >
          {t(total > cards.length ? "approveShown" : "approveAll", { count: cards.length, total })}
        </Button>
      )}
      <ErrorNotice error={error} />
    </>
  );
}
