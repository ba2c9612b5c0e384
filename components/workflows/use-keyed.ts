"use client";

import { useRef } from "react";
import { v4 as uuid } from "uuid";
import { runTool } from "@/lib/server-actions/tools";
import type { Result } from "@/lib/tools/results";
import { useRequest } from "../ui/use-request";

type Keyed = ReturnType<typeof useRequest> & {
  call: <Data>(tool: string, input: object) => Promise<Result<Data> | null>;
};

/** Calls tools from a button. A call that got no answer keeps its key, so pressing again does not do it twice. */
export function useKeyed(): Keyed {
  const request = useRequest();
  const unanswered = useRef<{ asked: string; key: string }>(undefined);
  async function send<Data>(tool: string, input: object): Promise<Result<Data>> {
    const asked = JSON.stringify([tool, input]);
    if (unanswered.current?.asked !== asked) unanswered.current = { asked, key: uuid() };
    const result = await runTool(tool, input, unanswered.current.key);
    unanswered.current = undefined;
    return result as Result<Data>;
  }
  return { ...request, call: (tool, input) => request.run(() => send(tool, input)) };
}
