"use client";

import type { ComponentProps, ReactNode } from "react";
import { useTranslations } from "use-intl";
import { Field, VERBATIM } from "../ui/field";

/** The name of a new connection. */
export function NameField(input: ComponentProps<"input">): ReactNode {
  const t = useTranslations("connectors");
  return (
    <Field label={t("name")} hint={t("nameHint")}>
      {(control) => <input {...control} {...input} {...VERBATIM} required maxLength={24} />}
    </Field>
  );
}

/** Whether a new connection may have this name: it is free, or the user agrees to replace its holder. */
export function useMayTake(taken: string[]): (name: string) => boolean {
  const t = useTranslations("connectors");
  return (name) => !taken.includes(name.trim().toLowerCase()) || confirm(t("nameTaken", { name }));
}
