"use client";

// Not server actions: Next runs those one at a time for each tab, and a large table takes a while to read.
import { useEffect, useState } from "react";
import type { Result } from "@/lib/tools/results";
import { useSettled } from "../ui/use-request";

/** With `input` it calls a tool. */
export async function ask<Data>(path: string, input?: object): Promise<Result<Data>> {
  const response = await fetch(`/api/v1/${path}`, input && { method: "POST", body: JSON.stringify(input) });
  return (await response.json()) as Result<Data>;
}

/** The latest answer, which stays while the next is on its way. It asks nothing for a null path. */
export function useAnswer<Data>(
  path: string | null,
  input?: object,
): { result?: Result<Data>; isLoading: boolean } {
  const [answer, setAnswer] = useState<{ asked: string; result: Result<Data> }>();
  const settled = useSettled();
  const asked = path && JSON.stringify({ path, input });
  useEffect(() => {
    if (!asked) return;
    let isWanted = true;
    const request = JSON.parse(asked) as { path: string; input?: object };
    void settled(ask<Data>(request.path, request.input)).then(
      (result) => isWanted && setAnswer({ asked, result }),
    );
    return () => void (isWanted = false);
  }, [asked, settled]);
  return { result: asked ? answer?.result : undefined, isLoading: Boolean(asked) && answer?.asked !== asked };
}
