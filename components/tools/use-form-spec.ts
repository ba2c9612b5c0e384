"use client";

import { useEffect, useState } from "react";
import type { ErrorBody } from "@/lib/platform/errors";
import { loadForm } from "@/lib/server-actions/tools";
import type { FormSpec } from "@/lib/tools/forms";
import type { Result } from "@/lib/tools/results";
import { useSettled } from "../ui/use-request";

/** Fetched when the form opens, since its choices (people, tasks, files) change. */
export function useFormSpec(
  tool: string,
  preloaded?: FormSpec,
): { spec?: FormSpec | null; error?: ErrorBody | null } {
  const [loaded, setLoaded] = useState<Result<FormSpec>>();
  const settled = useSettled();
  const isNeeded = !preloaded;
  useEffect(() => {
    if (isNeeded) void settled(loadForm(tool)).then(setLoaded);
  }, [tool, isNeeded, settled]);
  return { spec: preloaded ?? loaded?.data, error: loaded?.error };
}
