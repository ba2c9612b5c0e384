"use client";

import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { Action } from "@/lib/tools/results";
import type { Cards } from "../chat/cards";
import { useIsOutside } from "../shell/viewer";
import { ToolIcon } from "../tools/tool-icon";

const MOST_SHOWN = 20_000;

const WeatherCard = dynamic(() => import("./weather-card").then((module) => module.WeatherCard), {
  loading: () => null,
});

/** Most of these come from outside, so it stays plain text. */
function Answer({ tool, data }: { tool: string; data: unknown }): ReactNode {
  const t = useTranslations("connectors");
  const { text, body } = (data ?? {}) as { text?: unknown; body?: unknown };
  const main = (tool.startsWith("mcp_") && text) || (tool.endsWith("_api") && body) || data;
  const shown = typeof main === "string" ? main : JSON.stringify(main, null, 2);
  return (
    <pre
      tabIndex={0}
      className="max-h-64 overflow-y-auto border-t border-line pt-2.5 text-xs whitespace-pre-wrap wrap-anywhere"
    >
      {shown.slice(0, MOST_SHOWN)}
      {shown.length > MOST_SHOWN && `\n${t("cut", { count: shown.length - MOST_SHOWN })}`}
    </pre>
  );
}

/** For a read that has no card of its own. */
export function AnswerCard({ tool, title, data }: { tool: string; title: string; data: unknown }): ReactNode {
  return (
    <section aria-label={title} className="card space-y-2.5 px-4 py-2.5">
      <h3 className="flex items-center gap-2 font-medium wrap-anywhere">
        <ToolIcon tool={tool} />
        {title}
      </h3>
      <Answer tool={tool} data={data} />
    </section>
  );
}

/** What an outside tool answered to a call that waited for its card. */
export function OutsideAnswer({ action: { tool, state, result } }: { action: Action }): ReactNode {
  const isOutside = useIsOutside(tool);
  if (!isOutside || state !== "succeeded" || !result) return null;
  return tool === "get_weather" ? (
    <WeatherCard data={result as never} isBare />
  ) : (
    <Answer tool={tool} data={result} />
  );
}

export const CONNECTOR_CARDS: Cards = {
  results: { get_weather: ({ data }) => <WeatherCard data={data} /> },
  receipts: {},
};
