"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { ReplyMetadata, ToolPart } from "@/lib/agent/messages";

/** How a reply came about: its steps, calls, retries, times and tokens. */
export function Trace({ trace, calls }: { trace: ReplyMetadata["trace"]; calls: ToolPart[] }): ReactNode {
  const t = useTranslations("trace");
  const cost = (ms: number, retries: number) => [`${ms} ms`, retries > 0 && t("retries", { count: retries })];
  return (
    <ol aria-label={t("title")} className="card divide-y divide-line text-xs">
      {trace.map((step, index) => {
        const before = trace.slice(0, index).flatMap((earlier) => earlier.calls).length;
        const facts = [
          step.model ?? t("rules"),
          ...cost(step.ms, step.retries),
          step.inputTokens !== undefined &&
            t("tokens", { input: step.inputTokens, output: step.outputTokens ?? 0 }),
          step.isPartial && t("partial"),
        ];
        return (
          <li key={index} className="space-y-1.5 px-3 py-2 wrap-anywhere">
            <span className="font-medium">{t("step", { number: index + 1 })}</span>{" "}
            <span className="text-muted">{facts.filter(Boolean).join(" · ")}</span>
            {step.calls.map(({ tool, ms, retries }, position) => {
              const { input, output } = calls[before + position] ?? {};
              const outcome = output?.action?.state ?? output?.error?.code;
              return (
                <details key={position} className="mt-1.5">
                  <summary className="cursor-pointer">
                    <code>{tool}</code>{" "}
                    <span className="text-muted">
                      {[...cost(ms, retries), outcome].filter(Boolean).join(" · ")}
                    </span>
                  </summary>
                  <pre tabIndex={0} className="mt-1 max-h-72 overflow-auto rounded bg-panel p-2">
                    {JSON.stringify({ input, output: output?.data ?? output?.error }, null, 2)}
                  </pre>
                </details>
              );
            })}
          </li>
        );
      })}
    </ol>
  );
}
