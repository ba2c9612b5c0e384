"use client";

import { Link2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { FeedInfo } from "@/lib/office/calendar/sync/feed";
import { CopyButton } from "../chat/copy-button";
import { Section } from "../settings/section";
import { useDates } from "../shell/viewer";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { DialogForm } from "../ui/dialog-form";
import { Field } from "../ui/field";
import { ErrorNotice } from "../ui/notice";
import { useApi } from "../ui/use-api";

export function FeedSection({ feed }: { feed: FeedInfo | null }): ReactNode {
  const t = useTranslations("sync");
  const { day } = useDates();
  const api = useApi("calendars");
  const [url, setUrl] = useState<string>();
  const [asked, ask] = useState<"feedReplace" | "feedRevoke">();

  async function change(): Promise<void> {
    const result = await api.call<{ url: string } | null>(asked === "feedRevoke" ? "DELETE" : "POST", "feed");
    if (!result?.ok) return;
    setUrl(result.data?.url);
    ask(undefined);
  }

  return (
    <Section id="feed" title={t("feed")} hint={t("feedHint")}>
      {url && (
        <Field label={t("feedLink")} hint={t("feedOnce")}>
          {(control) => (
            <div className="flex gap-1">
              <input {...control} readOnly value={url} onFocus={({ target }) => target.select()} />
              <CopyButton text={url} />
            </div>
          )}
        </Field>
      )}
      {feed || url ? (
        <div className="flex flex-wrap items-center gap-2">
          {feed && !url && <p className="grow">{t("feedOn", { day: day(feed.created_at) })}</p>}
          <Button onClick={() => ask("feedReplace")}>{t("feedReplace")}</Button>
          <Button onClick={() => ask("feedRevoke")}>{t("feedRevoke")}</Button>
        </div>
      ) : (
        <Button icon={Link2} busy={api.busy} onClick={() => void change()}>
          {t("feedCreate")}
        </Button>
      )}
      {!asked && <ErrorNotice error={api.error} />}
      {asked && (
        <Dialog title={t(asked)} onClose={() => ask(undefined)}>
          <DialogForm
            verb={t(asked)}
            isDanger
            request={api}
            onSubmit={change}
            onCancel={() => ask(undefined)}
          >
            <p className="text-muted">{t("feedWarning")}</p>
          </DialogForm>
        </Dialog>
      )}
    </Section>
  );
}
