"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { StepTool } from "@/lib/workflows/editor";
import type { Messages } from "../../i18n/catalog";

export function ToolOptions({ tools }: { tools: StepTool[] }): ReactNode {
  const t = useTranslations("toolGroups");
  // Asking the model is no way of managing workflows, though it is tagged with them.
  const groupOf = ({ name, group }: StepTool) => (name === "ask_model" ? "model" : group);
  return [...new Set(tools.map(groupOf))].map((group) => {
    const key = group as keyof Messages["toolGroups"];
    return (
      <optgroup key={group} label={/^\w+$/.test(group) && t.has(key) ? t(key) : group}>
        {tools
          .filter((tool) => groupOf(tool) === group)
          .map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
      </optgroup>
    );
  });
}
