"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { CalendarEvent } from "@/lib/office/calendar/event";
import { formatTime } from "@/lib/platform/dates/format";
import { useDates, useViewer } from "../shell/viewer";
import { Badge } from "../ui/badge";

function EventLine({
  event: { title, start, end, all_day, location, attendees, sample },
}: {
  event: CalendarEvent;
}): ReactNode {
  const t = useTranslations();
  const { when } = useDates();
  const runsOn = end.slice(0, 10) > start.slice(0, 10);
  const facts = [runsOn && `→ ${when(end)}`, location, attendees.map(({ name }) => name).join(", ")].filter(
    Boolean,
  );
  return (
    <div className="flex gap-3">
      <span className="w-[5.5rem] shrink-0 text-[13px] leading-5 text-muted tabular-nums">
        {all_day ? t("calendar.allDay") : `${formatTime(start)}–${formatTime(end)}`}
      </span>
      <div className="min-w-0 flex-1 wrap-anywhere">
        {title}
        {facts.length > 0 && <div className="text-xs text-muted">{facts.join(" · ")}</div>}
      </div>
      {sample && (
        <span>
          <Badge>{t("common.sample")}</Badge>
        </span>
      )}
    </div>
  );
}

/** Events in order, under their days. `onlyDay` is named in the heading already. */
export function Agenda({ events, onlyDay }: { events: CalendarEvent[]; onlyDay?: string }): ReactNode {
  const { day } = useDates();
  const { today } = useViewer();
  const days = [...new Set(events.map(({ start }) => start.slice(0, 10)))];
  return days.map((date) => (
    <div key={date} className="gap-3 px-4 py-2.5 sm:flex">
      <div
        hidden={date === onlyDay}
        className={`w-28 shrink-0 text-[13px] leading-5 font-medium max-sm:pb-1 ${date === today ? "text-link" : ""}`}
      >
        {day(date)}
      </div>
      <div className="min-w-0 flex-1 space-y-2">
        {events
          .filter(({ start }) => start.startsWith(date))
          .map((event) => (
            <EventLine key={event.id} event={event} />
          ))}
      </div>
    </div>
  ));
}
