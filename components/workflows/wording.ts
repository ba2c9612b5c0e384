"use client";

import { useTranslations } from "use-intl";
import type { Test } from "@/lib/workflows/readable";
import type { DeclaredInput, Step } from "@/lib/workflows/language/definition";
import type { Reference } from "@/lib/workflows/language/references";
import { useViewer } from "../shell/viewer";
import { useNameLabel } from "../tools/labels";

export type Labelled = Pick<DeclaredInput, "name" | "label">;

type Place = Pick<Reference, "root" | "path">;

/** How references read in one workflow. */
export interface Wording {
  /** The names that a reference in this step can start with. */
  namesAt: (step: Step) => Set<string>;
  say: (reference: Place) => string;
  /** Without where it starts. */
  sayPath: (reference: Place) => string[];
}

/** What each input is called. Two with one label are told apart by their names. */
export function inputLabels(inputs: Labelled[]): Map<string, string> {
  const called = inputs.map(({ name, label }) => label || name);
  const isShared = (label: string) => called.indexOf(label) !== called.lastIndexOf(label);
  return new Map(
    inputs.map(({ name }, at) => [name, isShared(called[at]!) ? `${called[at]} (${name})` : called[at]!]),
  );
}

export function useWording(inputs: DeclaredInput[], steps: Step[]): Wording {
  const t = useTranslations("references");
  const [byName, { tools }] = [useNameLabel(), useViewer()];
  const labels = inputLabels(inputs);

  // Only our own names are translated: a column, or another system's field, may mean something else by the same word.
  function sayPath({ root, path }: Place): string[] {
    const from = steps.find(({ as }) => as === root)?.tool;
    const isForeign = root === "inputs" || tools.some(({ name, isOutside }) => name === from && isOutside);
    return path.map((key, at) => {
      if (root === "inputs" && at === 0) return labels.get(key) ?? key;
      if (key === "*" || key === "length") return t(key === "*" ? "every" : "count");
      if (/^\d+$/.test(key)) return t("nth", { number: Number(key) + 1 });
      const isColumn = path[at - 1] === "columns" || /^(sample|groups)$/.test(path[at - 2] ?? "");
      return isForeign || isColumn ? key : byName(key);
    });
  }
  function sayRoot({ root, path }: Place): string[] {
    const index = steps.findIndex(({ as }) => as === root);
    if (index >= 0) return [t("step", { number: index + 1 })];
    if (root === "run") return path.length > 0 ? [] : [t("run")];
    return [root === "item" || root === "inputs" ? t(root) : root];
  }
  function namesAt(step: Step): Set<string> {
    const earlier = steps.slice(0, steps.indexOf(step)).flatMap(({ as }) => as ?? []);
    return new Set(["inputs", "run", ...earlier, ...(step.for_each ? ["item"] : [])]);
  }
  return { namesAt, sayPath, say: (place) => [...sayRoot(place), ...sayPath(place)].join(" › ") };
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
