"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { Action, ActionState } from "@/lib/tools/results";
import { Badge, type Tone } from "../ui/badge";

const TONES: Partial<Record<ActionState, Tone>> = {
  pending: "accent",
  queued: "accent",
  running: "accent",
  succeeded: "good",
  failed: "bad",
  unknown: "warn",
};
const FOR_SENDS = { queued: "running", succeeded: "sent", failed: "notSent" } as const;

export function StateBadge({ action: { state, is_send } }: { action: Action }): ReactNode {
  const t = useTranslations("states");
  const wording = is_send && state in FOR_SENDS ? FOR_SENDS[state as keyof typeof FOR_SENDS] : state;
  return <Badge tone={TONES[state]}>{t(wording)}</Badge>;
}
