"use client";

import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import {
  CHAT_SERVICES,
  type ChatService,
  GUARDED_SERVICES,
  SERVICE_NAMES,
} from "@/lib/platform/config/chat-services";
import type { NoticeSettingsView } from "@/lib/office/notices/notice-settings";
import { useFields } from "../settings/use-fields";
import { useViewer } from "../shell/viewer";
import { Button } from "../ui/button";
import { Field, VERBATIM } from "../ui/field";

interface Props {
  saved: NoticeSettingsView["webhook"];
  busy: boolean;
  onSave: (webhook: object) => void;
  onCancel: () => void;
}

export function WebhookForm({ saved, busy, onSave, onCancel }: Props): ReactNode {
  const t = useTranslations();
  const { locale } = useViewer();
  const usual = saved?.kind ?? (locale === "zh" ? "feishu" : "slack");
  const { form, bind } = useFields({ kind: usual, url: "", secret: "", keyword: "" });
  const [isPrivate, setPrivate] = useState(saved?.private ?? false);
  const { kind, url } = form;
  const isGuarded = GUARDED_SERVICES.includes(kind as ChatService);
  return (
    <form
      className="grid gap-3 sm:grid-cols-2"
      onSubmit={(event) => {
        event.preventDefault();
        onSave({ ...(isGuarded ? form : { kind, url }), private: isPrivate });
      }}
    >
      <Field label={t("channels.service")}>
        {(control) => (
          <select {...control} {...bind("kind")}>
            {CHAT_SERVICES.map((service) => (
              <option key={service} value={service}>
                {SERVICE_NAMES[service][locale]}
              </option>
            ))}
            <option value="json">{t("noticeSettings.json")}</option>
          </select>
        )}
      </Field>
      <Field
        label={t("channels.url")}
        hint={t(kind === "json" ? "noticeSettings.jsonHint" : `channels.${kind}`)}
        className="sm:col-span-2"
      >
        {(control) => <input {...control} {...bind("url")} {...VERBATIM} type="url" required />}
      </Field>
      {isGuarded && (
        <>
          <Field label={t("channels.secret")} hint={t("channels.secretHint")}>
            {(control) => (
              <input {...control} {...bind("secret")} type="password" autoComplete="new-password" />
            )}
          </Field>
          <Field label={t("channels.keyword")} hint={t("channels.keywordHint")}>
            {(control) => <input {...control} {...bind("keyword")} {...VERBATIM} maxLength={50} />}
          </Field>
        </>
      )}
      <label className="flex gap-2 sm:col-span-2">
        <input
          type="checkbox"
          className="mt-0.5"
          checked={isPrivate}
          onChange={() => setPrivate(!isPrivate)}
        />
        <span>
          {t("noticeSettings.private")}
          <span className="block text-xs text-muted">{t("noticeSettings.privateHint")}</span>
        </span>
      </label>
      <div className="flex gap-2">
        <Button type="submit" look="primary" busy={busy}>
          {t("common.save")}
        </Button>
        <Button onClick={onCancel}>{t("common.cancel")}</Button>
      </div>
    </form>
  );
}
