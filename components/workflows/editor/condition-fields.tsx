"use client";

import { Plus, X } from "lucide-react";
import { type ReactNode, use } from "react";
import { useTranslations } from "use-intl";
import type { Test } from "@/lib/workflows/readable";
import { Button, IconButton } from "../../ui/button";
import { COMPARISONS, useComparisonLabel } from "../wording";
import { Inserter } from "./inserter";
import { ReferenceOptions } from "./reference-options";
import { SourcesContext } from "./sources";

function TestRow({
  test,
  isFirst,
  onChange,
}: {
  test: Test;
  isFirst: boolean;
  onChange: (test: Test) => void;
}): ReactNode {
  const t = useTranslations("workflowEditor");
  const labelOf = useComparisonLabel();
  const isChosen = ({ sign, isNegated }: Pick<Test, "sign" | "isNegated">) =>
    sign === test.sign && isNegated === test.isNegated;
  const comparisons = COMPARISONS.some(isChosen) ? COMPARISONS : [...COMPARISONS, test];
  return (
    <div className="flex min-w-0 flex-1 flex-wrap gap-2">
      {!isFirst && (
        <select
          className="input"
          aria-label={t("joiner")}
          value={test.joiner}
          onChange={({ target }) => onChange({ ...test, joiner: target.value as Test["joiner"] })}
        >
          <option value="and">{t("and")}</option>
          <option value="or">{t("or")}</option>
        </select>
      )}
      <select
        className="input min-w-0 flex-[2_1_10rem]"
        aria-label={t("tested")}
        value={test.left}
        onChange={({ target }) => onChange({ ...test, left: target.value })}
      >
        <ReferenceOptions value={test.left} />
      </select>
      <select
        className="input min-w-0 flex-[1_1_8rem]"
        aria-label={t("comparison")}
        value={comparisons.findIndex(isChosen)}
        onChange={({ target }) => {
          const { sign, isNegated } = comparisons[Number(target.value)]!;
          onChange({ ...test, sign, isNegated });
        }}
      >
        {comparisons.map((comparison, index) => (
          <option key={index} value={index}>
            {labelOf(comparison)}
          </option>
        ))}
      </select>
      {test.sign && (
        <div className="flex flex-[1_1_9rem] gap-1">
          <input
            className="input w-0 flex-1"
            aria-label={t("comparedWith")}
            autoComplete="off"
            value={test.right}
            onChange={({ target }) => onChange({ ...test, right: target.value })}
          />
          <Inserter
            field={{ name: "right", label: t("comparedWith"), kind: "text", required: true }}
            onText={(right) => onChange({ ...test, right })}
          />
        </div>
      )}
    </div>
  );
}

export function ConditionFields({
  tests,
  onChange,
}: {
  tests: Test[];
  onChange: (tests: Test[]) => void;
}): ReactNode {
  const t = useTranslations("workflowEditor");
  const left = use(SourcesContext)[0]!.offers[0]!.reference;
  const blank: Test = { joiner: "and", isNegated: false, left, sign: "", right: "" };
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className={tests.length > 0 ? "text-[13px] font-medium" : "sr-only"}>{t("onlyIf")}</legend>
      {tests.map((test, index) => (
        <div key={index} className="flex items-start gap-1">
          <TestRow test={test} isFirst={index === 0} onChange={(next) => onChange(tests.with(index, next))} />
          <IconButton
            icon={X}
            label={t("removeCondition", { number: index + 1 })}
            onClick={() => onChange(tests.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button look="quiet" icon={Plus} className="-ml-2" onClick={() => onChange([...tests, blank])}>
        {t("addCondition")}
      </Button>
    </fieldset>
  );
}
