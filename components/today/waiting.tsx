"use client";

import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { Cards } from "@/lib/tools/ledger/activity";
import { ActionCard } from "../approvals/action-card";
import { Provenance } from "../approvals/provenance";
import { Block } from "./block";

const MOST_CARDS = 3;

/** A card stays in its place once it is decided, so that its outcome is seen and no other slides under the pointer. */
export function Waiting({ pending, inDoubt, held, decided }: Cards): ReactNode {
  const t = useTranslations("today");
  const open = [...pending, ...inDoubt];
  const [seen, setSeen] = useState<string[]>([]);
  const unseen = open.filter(({ id }) => !seen.includes(id));
  const room = MOST_CARDS - (open.length - unseen.length);
  if (unseen.length > 0 && room > 0) setSeen([...seen, ...unseen.slice(0, room).map(({ id }) => id)]);

  const cards = seen.flatMap((id) => [...open, ...held, ...decided].find((action) => action.id === id) ?? []);
  if (cards.length === 0) return null;
  const link = { href: "/approvals", label: t("allWaiting", { count: open.length }) };
  return (
    <Block title={t("waiting")} link={unseen.length > 0 ? link : undefined}>
      {cards.map((action) => (
        <ActionCard key={action.id} action={action} footer={<Provenance action={action} />} />
      ))}
    </Block>
  );
}
