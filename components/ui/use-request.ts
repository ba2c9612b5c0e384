"use client";

import { unstable_isUnrecognizedActionError } from "next/navigation";
import { useCallback, useRef, useState } from "react";
import { useTranslations } from "use-intl";
import type { ErrorBody } from "@/lib/platform/errors";
import { failure, type Result } from "@/lib/tools/results";

interface Request {
  busy: boolean;
  error: ErrorBody | null;
  /** Resolves to null if an earlier call is still under way, which is what a double click is. */
  run: <Data>(call: () => Promise<Result<Data>>) => Promise<Result<Data> | null>;
  reset: () => void;
}

/** Turns a call that got no answer into a result like any other. */
export function useSettled(): <Data>(call: Promise<Result<Data>>) => Promise<Result<Data>> {
  const message = useTranslations("common")("unreachable");
  return useCallback(
    (call) =>
      call.catch((thrown: unknown) => {
        // This tab is older than the server's build. What was typed is stored, and comes back after the reload.
        if (unstable_isUnrecognizedActionError(thrown)) location.reload();
        return failure({ code: "INTERNAL_ERROR", message, retryable: true, request_id: "" });
      }),
    [message],
  );
}

/** One call to the server at a time, with its error kept for showing. */
export function useRequest(): Request {
  const settled = useSettled();
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<ErrorBody | null>(null);
  // State would be too late: both clicks of a double click can arrive before the next render.
  const isRunning = useRef(false);

  async function run<Data>(call: () => Promise<Result<Data>>): Promise<Result<Data> | null> {
    if (isRunning.current) return null;
    isRunning.current = true;
    setBusy(true);
    setError(null);
    const result = await settled(call());
    isRunning.current = false;
    setBusy(false);
    if (result.error?.code !== "APPROVAL_REQUIRED") setError(result.error);
    return result;
  }

  return { busy, error, run, reset: () => setError(null) };
}
