"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { Person } from "@/lib/office/people/person";
import { Dialog } from "../../ui/dialog";
import { ErrorNotice, Notice } from "../../ui/notice";
import { useMessage } from "../use-message";
import { Composer } from "./composer";
import { carrying, chipsOf, continuing } from "./letter";

interface Props {
  /** Of the user's mail accounts. */
  addresses: string[];
  onClose: () => void;
}

function WideDialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="*:w-[min(44rem,calc(100vw-1.5rem))]!">
      <Dialog title={title} onClose={onClose}>
        {children}
      </Dialog>
    </div>
  );
}

export function ComposeDialog({ to, attach, ...props }: Props & { to?: Person; attach?: string }): ReactNode {
  const t = useTranslations("inbox");
  const letter = { ...(to && { to_user: chipsOf([to]) }), ...(attach && carrying(attach)) };
  const start = { name: `new:${to?.email ?? attach ?? ""}`, letter };
  return (
    <WideDialog title={t("compose")} onClose={props.onClose}>
      <Composer start={start} {...props} />
    </WideDialog>
  );
}

/** It holds the draft as it was read, so the receipt stays after sending has removed the draft. */
export function DraftDialog({ id, ...props }: Props & { id: string }): ReactNode {
  const t = useTranslations();
  const read = useMessage(id);
  return (
    <WideDialog title={t("inbox.draft")} onClose={props.onClose}>
      {!read && <p className="py-6 text-muted">{t("common.loading")}</p>}
      {read?.data?.folder === "drafts" ? (
        <Composer start={continuing(read.data)} {...props} />
      ) : read?.ok || read?.error.code === "RESOURCE_NOT_FOUND" ? (
        <Notice tone="neutral">{t("composer.gone")}</Notice>
      ) : (
        <ErrorNotice error={read?.error} />
      )}
    </WideDialog>
  );
}
