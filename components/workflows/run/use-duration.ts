"use client";

import { useFormatter } from "use-intl";

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
  ["second", 1000],
  ["millisecond", 1],
] as const;

export function useDuration(): (ms: number) => string {
  const format = useFormatter();
  return (ms) => {
    const [unit, size] = UNITS.find(([, size]) => ms >= size) ?? UNITS[4];
    return format.number(ms / size, { style: "unit", unit, maximumFractionDigits: 1 });
  };
}
