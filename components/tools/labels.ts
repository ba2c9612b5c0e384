"use client";

import { useTranslations } from "use-intl";
import type { Messages } from "../i18n/catalog";

export function useValueLabel(): (value: string) => string {
  const t = useTranslations("values");
  return (value) => (t.has(value as keyof Messages["values"]) ? t(value as keyof Messages["values"]) : value);
}

/** For a field that has only its name. */
export function useNameLabel(): (name: string) => string {
  const t = useTranslations("fieldNames");
  return (name) => {
    const key = name as keyof Messages["fieldNames"];
    if (/^[a-z_]+$/.test(name) && t.has(key)) return t(key);
    return name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
  };
}
