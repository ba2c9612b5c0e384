"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { logIn } from "@/lib/server-actions/account";
import { Field } from "../ui/field";
import { AccountCard, AccountForm } from "./account-card";

export function LoginPage({ next }: { next: string }): ReactNode {
  const t = useTranslations("account");
  return (
    <AccountCard title={t("logInTitle")} hint={t("logInHint")}>
      <AccountForm
        submitLabel={t("logIn")}
        next={next}
        onSubmit={(field) => logIn(field("email"), field("password"))}
      >
        <Field label={t("email")}>
          {(control) => (
            <input {...control} name="email" type="email" required autoComplete="username" autoFocus />
          )}
        </Field>
        <Field label={t("password")}>
          {(control) => (
            <input {...control} name="password" type="password" required autoComplete="current-password" />
          )}
        </Field>
      </AccountForm>
    </AccountCard>
  );
}
