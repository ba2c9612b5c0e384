"use client";

import { type ReactNode, Suspense } from "react";
import { AnswerCard } from "../connectors/chat-cards";
import { ToolIcon } from "../tools/tool-icon";
import { AREA_CARDS } from "./area-cards";

/** What a read returned, drawn as the thing itself. */
export function ResultCard({ tool, title, data }: { tool: string; title: string; data: unknown }): ReactNode {
  const Card = AREA_CARDS.results[tool];
  if (Card)
    return (
      <Suspense>
        <Card tool={tool} title={title} data={data as never} />
      </Suspense>
    );

  switch (tool) {
    case "execute_calculation": {
      const { expression, result } = data as { expression: string; result: string };
      return (
        <section aria-label={title} className="card flex w-fit items-center gap-2 px-4 py-2.5 tabular-nums">
          <ToolIcon tool={tool} />
          <p className="wrap-anywhere">
            <span className="text-muted">{expression} = </span>
            <strong className="font-semibold">{result}</strong>
          </p>
        </section>
      );
    }
    default:
      return <AnswerCard tool={tool} title={title} data={data} />;
  }
}
