"use client";

import { useEffect, useState } from "react";
import type { Matches } from "@/lib/agent/search-all";
import type { Result } from "@/lib/tools/results";
import { useSettled } from "../ui/use-request";

const TYPING_PAUSE_MS = 100;

export interface Answer {
  query: string;
  result: Result<Matches>;
}

/** The latest answer, which stays while the next is on its way. */
export function useMatches(query: string): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  const settled = useSettled();
  useEffect(() => {
    if (!query) return;
    const outdated = new AbortController();
    async function search(): Promise<void> {
      const request = fetch(`/api/v1/search?${new URLSearchParams({ q: query })}`, {
        signal: outdated.signal,
      });
      const result = await settled(request.then((response) => response.json() as Promise<Result<Matches>>));
      if (!outdated.signal.aborted) setAnswer({ query, result });
    }
    const timer = setTimeout(() => void search(), TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      outdated.abort();
    };
  }, [query, settled]);
  return query ? answer : undefined;
}
