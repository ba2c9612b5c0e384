"use client";

import { AlignLeft, CalendarDays, Clock, type LucideIcon, MapPin, Users, Video } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { CalendarEvent } from "@/lib/office/calendar/event";
import { Badge, type Tone } from "../ui/badge";
import { Dot } from "./dot";
import { useEventText } from "./use-event-text";

export const TONES: Record<NonNullable<CalendarEvent["response"]>, Tone> = {
  accepted: "good",
  tentative: "warn",
  declined: "bad",
  needs_action: "neutral",
};

export function Fact({
  icon: Icon,
  label,
  children,
}: {
  icon: LucideIcon;
  label: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="flex gap-3">
      <dt title={label} className="pt-0.5 text-muted">
        <Icon />
        <span className="sr-only">{label}</span>
      </dt>
      <dd className="min-w-0 flex-1 wrap-anywhere">{children}</dd>
    </div>
  );
}

interface Props {
  event: CalendarEvent;
  notes?: string | null;
  calendarName?: string;
}

export function EventFacts({ event, notes, calendarName }: Props): ReactNode {
  const t = useTranslations();
  const { timesOf } = useEventText();
  const { location, join_url, organizer, repeat } = event;
  const invited = event.attendees.filter(({ email }) => email !== organizer?.email);
  const person = ({ name, email }: { name: string; email: string }, badge: ReactNode) => (
    <li key={email} className="flex items-start gap-2">
      <span className="min-w-0 flex-1">
        {name} {name !== email && <span className="text-xs text-muted">{email}</span>}
      </span>
      {badge}
    </li>
  );

  return (
    <dl className="space-y-3">
      <Fact icon={Clock} label={t("event.when")}>
        {timesOf(event)}
        <div className="text-[13px] text-muted">
          {[event.all_day && t("calendar.allDay"), repeat, !event.busy && t("event.notBusy")]
            .filter(Boolean)
            .join(" · ")}
        </div>
      </Fact>
      {join_url && (
        <Fact icon={Video} label={t("event.link")}>
          <a href={join_url} target="_blank" rel="noreferrer" className="link font-medium">
            {t("event.join")}
          </a>
          <div className="truncate text-xs text-muted">{join_url}</div>
        </Fact>
      )}
      {location && location !== join_url && (
        <Fact icon={MapPin} label={t("event.place")}>
          {location}
        </Fact>
      )}
      {(organizer ?? invited.length > 0) && (
        <Fact icon={Users} label={t("event.attendees")}>
          <ul className="space-y-1">
            {organizer && person(organizer, <Badge tone="accent">{t("event.organizer")}</Badge>)}
            {invited.map((one) =>
              person(one, <Badge tone={TONES[one.response]}>{t(`values.${one.response}`)}</Badge>),
            )}
          </ul>
        </Fact>
      )}
      {calendarName && (
        <Fact icon={CalendarDays} label={t("event.calendar")}>
          <Dot color={event.color} /> {calendarName} {event.sample && <Badge>{t("common.sample")}</Badge>}
        </Fact>
      )}
      {notes && (
        <Fact icon={AlignLeft} label={t("event.notes")}>
          <p className="whitespace-pre-wrap">{notes}</p>
        </Fact>
      )}
    </dl>
  );
}
