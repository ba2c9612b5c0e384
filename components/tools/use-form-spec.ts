"use client";

import { useEffect, useEffectEvent, useState } from "react";
import type { ErrorBody } from "@/lib/platform/errors";
import { loadForm } from "@/lib/server-actions/tools";
import type { FormSpec } from "@/lib/tools/forms";
import { useRequest } from "../ui/use-request";

/** Fetched when the form opens, since its choices (people, tasks, files) change. */
export function useFormSpec(
  tool: string,
  preloaded?: FormSpec,
): { spec: FormSpec | undefined; error: ErrorBody | null } {
  const [loaded, setLoaded] = useState<FormSpec>();
  const { error, run } = useRequest();
  const load = useEffectEvent(async () => {
    const result = preloaded ? null : await run(() => loadForm(tool));
    if (result?.ok) setLoaded(result.data);
  });
  useEffect(() => void load(), [tool]);
  return { spec: preloaded ?? loaded, error };
}
