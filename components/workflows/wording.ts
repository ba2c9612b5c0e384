"use client";

import { useTranslations } from "use-intl";
import type { Test } from "@/lib/workflows/editor";
import type { DeclaredInput, Step } from "@/lib/workflows/language/definition";
import type { Reference } from "@/lib/workflows/language/references";
import { useNameLabel } from "../tools/labels";

/** How references read in one workflow. */
export interface Wording {
  /** The names that a reference can start with. */
  names: Set<string>;
  say: (reference: Pick<Reference, "root" | "path">) => string;
  sayPath: (path: string[]) => string[];
}

export function useWording(inputs: DeclaredInput[], steps: Step[]): Wording {
  const t = useTranslations("references");
  const byName = useNameLabel();
  const sayPath: Wording["sayPath"] = (path) =>
    path.map((key) => {
      if (key === "*" || key === "length") return t(key === "*" ? "every" : "count");
      return /^\d+$/.test(key) ? t("nth", { number: Number(key) + 1 }) : byName(key);
    });
  function sayParts({ root, path }: Pick<Reference, "root" | "path">): string[] {
    const index = steps.findIndex(({ as }) => as === root);
    if (index >= 0) return [t("step", { number: index + 1 }), ...sayPath(path)];
    if (root === "run") return path.length > 0 ? sayPath(path) : [t("run")];
    if (root !== "inputs") return [root === "item" ? t("item") : root, ...sayPath(path)];
    const label = inputs.find(({ name }) => name === path[0])?.label;
    return [t("inputs"), ...(label ? [label, ...sayPath(path.slice(1))] : sayPath(path))];
  }
  return {
    names: new Set(["inputs", "run", "item", ...steps.flatMap(({ as }) => as ?? [])]),
    say: (reference) => sayParts(reference).join(" › "),
    sayPath,
  };
}

export const COMPARISONS = [
  { key: "isSet", sign: "", isNegated: false },
  { key: "isEmpty", sign: "", isNegated: true },
  { key: "eq", sign: "==", isNegated: false },
  { key: "ne", sign: "!=", isNegated: false },
  { key: "gt", sign: ">", isNegated: false },
  { key: "gte", sign: ">=", isNegated: false },
  { key: "lt", sign: "<", isNegated: false },
  { key: "lte", sign: "<=", isNegated: false },
  { key: "contains", sign: "contains", isNegated: false },
  { key: "lacks", sign: "contains", isNegated: true },
] as const;

export function useComparisonLabel(): (test: Pick<Test, "sign" | "isNegated">) => string {
  const t = useTranslations("comparisons");
  return ({ sign, isNegated }) => {
    const alike = COMPARISONS.filter((one) => one.sign === sign);
    const exact = alike.find((one) => one.isNegated === isNegated);
    return exact ? t(exact.key) : t("not", { test: t(alike[0]!.key) });
  };
}
