"use client";

import { lazy, type ReactNode, Suspense } from "react";
import type { Analysis, DatasetView } from "@/lib/office/data/shapes";
import type { Cards } from "../chat/cards";

// Most chats show no table, so they do not load this.
const DatasetCard = lazy(async () => ({ default: (await import("./dataset-card")).DatasetCard }));

function Card({ data }: { data: DatasetView | Analysis }): ReactNode {
  return (
    <Suspense fallback={<div className="card h-64" />}>
      <DatasetCard first={data} />
    </Suspense>
  );
}

const TOOLS = ["fetch_data", "filter_data", "analyze_data", "add_column", "join_data", "query_database"];

export const DATA_CARDS: Cards = {
  results: Object.fromEntries(TOOLS.map((tool) => [tool, Card])),
  receipts: {},
};
