"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { formatNumber } from "@/lib/office/data/format-cell";
import type { ColumnInfo, Stat, Summary } from "@/lib/office/data/shapes";
import { DataTable } from "./data-table";

const STATS = ["sum", "mean", "median", "min", "max"] as const;

export function amountsIn(summaries: Record<string, Summary>): [string, Summary][] {
  return Object.entries(summaries).filter(([, { type, is_label }]) => type === "number" && !is_label);
}

/** One row for each column of amounts. */
export function SummaryTable({ summaries }: { summaries: Record<string, Summary> }): ReactNode {
  const t = useTranslations("data");
  const columns: ColumnInfo[] = [
    { name: t("column"), type: "text" },
    ...[...STATS, "count" as const].map((stat) => ({ name: t(stat), type: "number" as const })),
  ];
  const rows = amountsIn(summaries).map(([name, summary]) => {
    const { unit } = summary;
    // A mean is rounded and a percentage scaled. The unit goes beside the name.
    const figureOf = (stat: Stat) =>
      summary[stat]
        ? formatNumber(summary[stat], unit === "%" ? unit : "", stat === "mean" ? 2 : 6).replace(/[,%]/g, "")
        : null;
    const hasCents = (["sum", "min", "max"] as const).some((stat) => figureOf(stat)?.includes("."));
    const cellOf = (stat: Stat) => figureOf(stat)?.replace(/^-?\d+$/, hasCents ? "$&.0" : "$&") ?? null;
    return {
      [t("column")]: unit ? `${name} (${unit})` : name,
      ...Object.fromEntries(STATS.map((stat) => [t(stat), cellOf(stat)])),
      [t("count")]: String(summary.count),
    };
  });
  return <DataTable label={t("summary")} {...{ columns, rows }} hasMixedRows />;
}
