"use client";

import { Pencil, Trash2, Workflow } from "lucide-react";
import { usePathname, useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { ChatSummary } from "@/lib/agent/chats";
import { deleteChat, renameChat } from "@/lib/server-actions/chats";
import { Button, IconButton } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { ErrorNotice } from "../ui/notice";
import { useRequest } from "../ui/use-request";

/** Rename and delete, for one chat. One that has finished some work can be saved as a workflow. */
export function ChatMenu({
  chat: { id, title },
  canRepeat,
}: {
  chat: ChatSummary;
  canRepeat?: boolean;
}): ReactNode {
  const t = useTranslations();
  const [router, path] = [useRouter(), usePathname()];
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const { busy, error, run, reset } = useRequest();
  const isDeleting = dialog === "delete";

  function close(): void {
    setDialog(undefined);
    reset();
  }

  async function submit(form: FormData): Promise<void> {
    const result = await run(() =>
      isDeleting ? deleteChat(id) : renameChat(id, form.get("title") as string),
    );
    if (!result?.ok) return;
    close();
    if (!isDeleting) return;
    if (path === `/chat/${id}`) router.replace("/");
    router.refresh();
  }

  return (
    <>
      {canRepeat && (
        <IconButton
          icon={Workflow}
          label={t("workflows.saveChat")}
          onClick={() => router.push(`/workflows/new?chat=${id}`)}
        />
      )}
      <IconButton icon={Pencil} label={t("chats.rename")} onClick={() => setDialog("rename")} />
      <IconButton icon={Trash2} label={t("common.delete")} onClick={() => setDialog("delete")} />
      {dialog && (
        <Dialog title={t(isDeleting ? "chats.deleteTitle" : "chats.rename")} onClose={close}>
          <form
            className="space-y-4"
            onSubmit={(event) => {
              event.preventDefault();
              void submit(new FormData(event.currentTarget));
            }}
          >
            {isDeleting ? (
              <p className="text-muted wrap-anywhere">{t("chats.deleteHint", { title })}</p>
            ) : (
              <input
                name="title"
                className="input w-full"
                aria-label={t("chats.title")}
                defaultValue={title}
                required
                maxLength={200}
                autoComplete="off"
                onFocus={({ target }) => target.select()}
              />
            )}
            <ErrorNotice error={error} />
            <div className="flex justify-end gap-2">
              <Button onClick={close}>{t("common.cancel")}</Button>
              <Button type="submit" look={isDeleting ? "danger" : "primary"} busy={busy}>
                {t(isDeleting ? "common.delete" : "common.save")}
              </Button>
            </div>
          </form>
        </Dialog>
      )}
    </>
  );
}
