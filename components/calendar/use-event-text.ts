"use client";

import { useTranslations } from "use-intl";
import type { CalendarEvent } from "@/lib/office/calendar/event";
import { formatTime, hasTime } from "@/lib/platform/dates/format";
import { useDates } from "../shell/viewer";
import type { Span } from "./times";

interface EventText {
  titleOf: (event: Pick<CalendarEvent, "title">) => string;
  /** "Fri 8 Jan, 14:00–15:00". */
  timesOf: (span: Span) => string;
}

export function useEventText(): EventText {
  const t = useTranslations("calendar");
  const { when } = useDates();
  return {
    titleOf: ({ title }) => title || t("untitled"),
    timesOf({ start, end }) {
      if (start.slice(0, 10) !== end.slice(0, 10)) return `${when(start)} – ${when(end)}`;
      return hasTime(start) && start !== end ? `${when(start)}–${formatTime(end)}` : when(start);
    },
  };
}
