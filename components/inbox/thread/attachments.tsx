"use client";

import { FolderDown, Paperclip } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { v4 as uuid } from "uuid";
import type { FileInfo } from "@/lib/office/files/file";
import { attachmentUrl } from "@/lib/office/messages/html/attachment-url";
import type { Message } from "@/lib/office/messages/read-message";
import { formatSize } from "@/lib/platform/format-size";
import { runTool } from "@/lib/server-actions/tools";
import { onSingleClick } from "../../approvals/card-buttons";
import { readerHref } from "../../files/links";
import { useToast } from "../../shell/toasts";
import { IconButton } from "../../ui/button";
import { useRequest } from "../../ui/use-request";

type Attached = Message["attachments"][number];

function Attachment({ id, file: { name, path, size } }: { id: string; file: Attached }): ReactNode {
  const t = useTranslations("inbox");
  const toast = useToast();
  const { busy, run } = useRequest();

  async function save(): Promise<void> {
    const result = await run(() => runTool("save_attachment", { path }, uuid()));
    if (!result) return;
    if (result.error) return toast({ text: result.error.message });
    const saved = (result.data as FileInfo).path;
    toast({ text: t("savedToFiles", { path: saved }), action: result.action, href: readerHref(saved) });
  }

  return (
    <li className="flex max-w-full items-center rounded-md border border-line text-[13px]">
      {/* In a tab of its own, an image is shown, a file is saved, and a mail server's refusal can be read. */}
      <a
        href={attachmentUrl(id, name)}
        target="_blank"
        rel="noreferrer"
        title={name}
        className="flex min-w-0 items-center gap-2 py-1.5 pr-1 pl-2.5 hover:text-link"
      >
        <Paperclip className="size-3.5 text-muted" />
        <span className="truncate">{name}</span>
        <span className="shrink-0 text-xs text-muted">{formatSize(size)}</span>
      </a>
      <IconButton
        icon={FolderDown}
        label={t("saveToFiles", { name })}
        busy={busy}
        onClick={onSingleClick(() => void save())}
      />
    </li>
  );
}

export function Attachments({ id, files }: { id: string; files: Attached[] }): ReactNode {
  const t = useTranslations("inbox");
  if (files.length === 0) return null;
  return (
    <ul aria-label={t("attachments")} className="flex flex-wrap gap-2">
      {files.map((file) => (
        <Attachment key={file.name} id={id} file={file} />
      ))}
    </ul>
  );
}
