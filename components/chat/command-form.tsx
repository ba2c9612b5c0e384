"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { OfferedForm } from "@/lib/agent/messages";
import { success } from "@/lib/tools/results";
import { useViewer } from "../shell/viewer";
import { ToolForm } from "../tools/tool-form";
import { ToolIcon } from "../tools/tool-icon";

interface Props extends OfferedForm {
  draftName: string;
  onSend: (text: string) => void;
  /** Set for a form that the user opened, and not for one that basic mode offers. */
  onCancel?: () => void;
}

/** A tool's form in the chat. Submitting it sends a slash command, so the result lands in the chat like any other. */
export function CommandForm({ tool, input, draftName, onSend, onCancel }: Props): ReactNode {
  const t = useTranslations("form");
  const title = useViewer().tools.find(({ name }) => name === tool)?.title;
  return (
    <section
      aria-label={title}
      className="card space-y-3 px-4 py-3"
      onKeyDown={({ key }) => key === "Escape" && onCancel?.()}
    >
      <h3 className="flex items-center gap-2 font-medium">
        <ToolIcon tool={tool} />
        {title}
      </h3>
      <ToolForm
        tool={tool}
        given={input}
        draftName={draftName}
        submitLabel={t(tool === "send_message" ? "review" : "run")}
        onSubmit={async (filled) => success(onSend(`/${tool} ${JSON.stringify(filled)}`))}
        onCancel={onCancel}
        takesFocus={Boolean(onCancel)}
      />
    </section>
  );
}
