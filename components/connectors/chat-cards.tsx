"use client";

import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { Action } from "@/lib/tools/results";
import type { Cards } from "../chat/cards";
import { ToolIcon } from "../tools/tool-icon";

const MOST_SHOWN = 20_000;

const WeatherCard = dynamic(() => import("./weather-card").then((module) => module.WeatherCard));

/** The answer of a tool that has no card of its own. Most come from outside, so it stays plain text. */
export function AnswerCard({ tool, title, data }: { tool: string; title: string; data: unknown }): ReactNode {
  const t = useTranslations("connectors");
  const { text, body } = (data ?? {}) as { text?: unknown; body?: unknown };
  const main = (tool.startsWith("mcp_") && text) || (tool.endsWith("_api") && body) || data;
  const shown = typeof main === "string" ? main : JSON.stringify(main, null, 2);
  return (
    <section aria-label={title} className="card divide-y divide-line overflow-hidden">
      <h3 className="flex items-center gap-2 px-4 py-2.5 font-medium wrap-anywhere">
        <ToolIcon tool={tool} />
        {title}
      </h3>
      <pre
        tabIndex={0}
        className="max-h-64 overflow-y-auto px-4 py-2.5 text-xs whitespace-pre-wrap -outline-offset-2 wrap-anywhere"
      >
        {shown.slice(0, MOST_SHOWN)}
        {shown.length > MOST_SHOWN && `\n${t("cut", { count: shown.length - MOST_SHOWN })}`}
      </pre>
    </section>
  );
}

// These reads are actions when they had to wait for a card.
const WeatherReceipt = ({ action }: { action: Action }) =>
  action.result !== null && <WeatherCard data={action.result as never} isBare />;

export const CONNECTOR_CARDS: Cards = {
  results: { get_weather: ({ data }) => <WeatherCard data={data} /> },
  receipts: { get_weather: WeatherReceipt },
};
