"use client";

import { useEffect, useEffectEvent, useState } from "react";
import type { Result } from "@/lib/tools/results";
import { useSettled } from "../ui/use-request";

/** Asks whenever `question` has stopped changing, and nothing if it is empty. The last answer stays until the next comes. */
export function usePausedAnswer<Data>(
  question: string,
  ask: () => Promise<Result<Data>>,
  pauseMs = 300,
): { answer?: Result<Data>; isCurrent: boolean } {
  const [last, setLast] = useState<{ question: string; answer: Result<Data> }>();
  const settled = useSettled();
  const askNow = useEffectEvent(() => settled(ask()));
  useEffect(() => {
    if (!question) return;
    let isWanted = true;
    const timer = setTimeout(
      () => void askNow().then((answer) => isWanted && setLast({ question, answer })),
      pauseMs,
    );
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [question, pauseMs]);
  return { answer: question ? last?.answer : undefined, isCurrent: last?.question === question };
}
