"use client";

import { Fragment, type ReactNode } from "react";
import { useTranslations } from "use-intl";
import { DEFAULT_PORTS, type Preset, type Side, SIDES } from "@/lib/office/messages/accounts/presets";
import type { useFields } from "../settings/use-fields";
import { Field, VERBATIM } from "../ui/field";

export type ServerForm = Record<`${Side}_${"host" | "port" | "security"}` | "username", string>;

interface Props {
  preset: Preset;
  bind: ReturnType<typeof useFields<ServerForm>>["bind"];
}

/** Folded away where the preset has the answers, which then show as placeholders. */
export function ServerFields({ preset, bind }: Props): ReactNode {
  const t = useTranslations("mailAccounts");
  return (
    <details open={!preset.imap}>
      <summary className="cursor-pointer py-1 text-[13px] font-medium">{t("servers")}</summary>
      <div className="mt-2 grid grid-cols-2 gap-3 sm:grid-cols-[1fr_5.5rem_8rem]">
        {SIDES.map((side) => (
          <Fragment key={side}>
            <Field label={t(`${side}_host`)} className="max-sm:col-span-full">
              {(control) => (
                <input
                  {...{ ...control, ...bind(`${side}_host`), ...VERBATIM }}
                  inputMode="url"
                  placeholder={preset[side]?.host ?? `${side}.example.com`}
                />
              )}
            </Field>
            <Field label={t(`${side}_port`)}>
              {(control) => (
                <input
                  {...{ ...control, ...bind(`${side}_port`), ...VERBATIM }}
                  inputMode="numeric"
                  placeholder={String(preset[side]?.port ?? DEFAULT_PORTS[side])}
                />
              )}
            </Field>
            <Field label={t(`${side}_security`)}>
              {(control) => (
                <select {...control} {...bind(`${side}_security`)}>
                  <option value="">{t("automatic")}</option>
                  <option value="tls">SSL/TLS</option>
                  <option value="starttls">STARTTLS</option>
                </select>
              )}
            </Field>
          </Fragment>
        ))}
        <Field label={t("username")} hint={t("usernameHint")} className="col-span-full">
          {(control) => <input {...control} {...bind("username")} {...VERBATIM} />}
        </Field>
      </div>
    </details>
  );
}
