"use client";

import { withToolTitle } from "@/lib/workflows/language/step-name";
import { useViewer } from "../shell/viewer";

/** A message about a step, with its tool's title in place of the tool's name. */
export function usePlainMessage(): (message: string) => string {
  const { tools } = useViewer();
  return (message) => withToolTitle(message, (tool) => tools.find(({ name }) => name === tool)?.title);
}
