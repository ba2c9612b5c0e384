"use client";

import { Check, CircleHelp, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { CalendarEvent } from "@/lib/office/calendar/event";
import { Button } from "../ui/button";
import { useEventText } from "./use-event-text";

const ICONS = { accepted: Check, tentative: CircleHelp, declined: X };
export type Answer = keyof typeof ICONS;

interface Props {
  event: Pick<CalendarEvent, "title" | "response">;
  /** `done` says what happened, for a toast. */
  onAnswer: (response: Answer, done: string) => Promise<unknown>;
}

export function AnswerButtons({ event, onAnswer }: Props): ReactNode {
  const t = useTranslations();
  const { titleOf } = useEventText();
  const [pressed, setPressed] = useState<Answer>();

  async function press(response: Answer): Promise<void> {
    setPressed(response);
    await onAnswer(response, t("event.answered", { answer: t(`values.${response}`) }));
    setPressed(undefined);
  }

  return (
    <div role="group" aria-label={titleOf(event)} className="flex flex-wrap gap-1.5">
      {(Object.keys(ICONS) as Answer[]).map((response) => (
        <Button
          key={response}
          icon={ICONS[response]}
          look={event.response === response ? "primary" : "plain"}
          aria-pressed={event.response === response}
          className="h-7 gap-1 px-2 pointer-coarse:h-9"
          busy={pressed === response}
          disabled={Boolean(pressed)}
          onClick={() => void press(response)}
        >
          {t(`event.${response}`)}
        </Button>
      ))}
    </div>
  );
}
