"use client";

import {
  Cloud,
  CloudFog,
  CloudLightning,
  CloudRain,
  CloudSnow,
  CloudSun,
  type LucideIcon,
  Sun,
} from "lucide-react";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { Weather } from "@/lib/office/connectors/weather/get-weather";
import { formatDay } from "@/lib/platform/dates/format";
import { useViewer } from "../shell/viewer";

/** By WMO code, each up to the next. */
const ICONS: [number, LucideIcon][] = [
  [0, Sun],
  [1, CloudSun],
  [3, Cloud],
  [45, CloudFog],
  [51, CloudRain],
  [71, CloudSnow],
  [80, CloudRain],
  [85, CloudSnow],
  [95, CloudLightning],
];

function Sky({ code }: { code: number | null }): ReactNode {
  const [, Icon = Cloud] = ICONS.findLast(([first]) => code !== null && first <= code) ?? [];
  return <Icon className="text-muted" />;
}

const degrees = (value: number | null) => (value === null ? "?" : `${Math.round(value) || 0}°`);

/** `isBare` is for inside another card. */
export function WeatherCard({ data, isBare }: { data: Weather; isBare?: boolean }): ReactNode {
  const t = useTranslations("weather");
  const { locale, today } = useViewer();
  const { place, candidates, unit, now, days } = data;
  return (
    <section
      aria-label={place ?? t("which")}
      className={`space-y-2 wrap-anywhere ${isBare ? "border-t border-line pt-2.5" : "card max-w-lg px-4 py-3"}`}
    >
      <div className="flex flex-wrap items-baseline justify-between gap-x-4">
        <h3 className="font-medium">{place ?? t("which")}</h3>
        {now && (
          <p className="text-muted">
            {t("now", { summary: now.summary, degrees: degrees(now.temperature) + unit[0]!.toUpperCase() })}
          </p>
        )}
      </div>
      <ul className="space-y-1">
        {candidates.map((candidate) => (
          <li key={candidate}>{candidate}</li>
        ))}
        {days.map(({ date, code, summary, precipitation_chance: chance, low, high }) => (
          <li key={date} className="flex items-center gap-2 tabular-nums">
            <span className="w-28 shrink-0">{formatDay(date, locale, today)}</span>
            <Sky code={code} />
            <span className="min-w-0 grow">
              {summary}{" "}
              {Boolean(chance) && (
                <span className="text-[13px] whitespace-nowrap text-muted">
                  {t("chance", { chance: chance! })}
                </span>
              )}
            </span>
            <span className="shrink-0">
              <span className="text-muted">{degrees(low)} / </span>
              {degrees(high)}
            </span>
          </li>
        ))}
      </ul>
      <p className="text-xs text-muted">
        {place ? (
          <a href="https://open-meteo.com/" target="_blank" rel="noreferrer" className="hover:text-link">
            {t("credit")}
          </a>
        ) : (
          t("whichHint")
        )}
      </p>
    </section>
  );
}
