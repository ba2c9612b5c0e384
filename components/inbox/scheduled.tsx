"use client";

import { Clock } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { Action } from "@/lib/tools/results";
import { ActionCard } from "../approvals/action-card";
import { useLiveCard } from "./compose/use-live-card";

/** One that has left or was cancelled stays, to show what became of it. */
function Held({ first, now }: { first: Action; now: Action | undefined }): ReactNode {
  const [ended] = useLiveCard(now ? undefined : first.id);
  const action = now ?? ended ?? first;
  return <ActionCard key={action.id} action={action} />;
}

/** The messages that are approved and wait for their time. They are in no folder until they leave. */
export function Scheduled({ held }: { held: Action[] }): ReactNode {
  const t = useTranslations("inbox");
  const [seen, setSeen] = useState(held);
  const unseen = held.filter(({ id }) => seen.every((one) => one.id !== id));
  if (unseen.length > 0) setSeen([...seen, ...unseen]);
  if (seen.length === 0) return null;
  return (
    <details className="rounded-lg bg-panel">
      <summary className="cursor-pointer px-3 py-2 text-[13px] font-medium">
        <Clock className="mr-1.5 inline align-text-bottom text-muted" />
        {t("scheduled", { count: held.length })}
      </summary>
      <div className="space-y-2 px-3 pb-3">
        {seen.map((first) => (
          <Held key={first.id} first={first} now={held.find(({ id }) => id === first.id)} />
        ))}
      </div>
    </details>
  );
}
