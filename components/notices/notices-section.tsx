"use client";

import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import { OPTIONAL_KINDS } from "@/lib/office/notices/kinds";
import type { NoticeSettingsView } from "@/lib/office/notices/notice-settings";
import { saveNoticeSettings } from "@/lib/server-actions/notices";
import { Section, SettingsForm } from "../settings/section";
import { useFields } from "../settings/use-fields";
import { Field } from "../ui/field";
import { ChannelChoice } from "./channel-choice";

export function NoticesSection({ view }: { view: NoticeSettingsView }): ReactNode {
  const t = useTranslations();
  const [muted, setMuted] = useState(view.muted);
  const { form, bind } = useFields({ minutes: String(view.meeting_minutes) });
  return (
    <Section id="notices" title={t("nav.notices")} hint={t("noticeSettings.hint")}>
      <ChannelChoice view={view} />
      <SettingsForm onSave={() => saveNoticeSettings({ muted, meeting_minutes: Number(form.minutes) })}>
        <fieldset className="space-y-1.5">
          <legend className="text-[13px] font-medium">{t("noticeSettings.kinds")}</legend>
          {OPTIONAL_KINDS.map((kind) => (
            <label key={kind} className="flex items-center gap-2 py-0.5">
              <input
                type="checkbox"
                checked={!muted.includes(kind)}
                onChange={({ target }) =>
                  setMuted(target.checked ? muted.filter((other) => other !== kind) : [...muted, kind])
                }
              />
              {t(`noticeSettings.${kind}`)}
            </label>
          ))}
        </fieldset>
        <Field label={t("noticeSettings.minutes")}>
          {(control) => <input {...control} {...bind("minutes")} type="number" min={0} max={1440} required />}
        </Field>
      </SettingsForm>
    </Section>
  );
}
