"use client";

import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { RecentCall, Rule, ToolDetail } from "@/lib/agent/tool-settings";
import { formatWhen } from "@/lib/platform/dates/format";
import { setOwnRule, setTeamRule } from "@/lib/server-actions/connectors";
import { runTool } from "@/lib/server-actions/tools";
import type { Result } from "@/lib/tools/results";
import { ActionCard } from "../approvals/action-card";
import { ResultCard } from "../chat/result-card";
import { SettingsForm } from "../settings/section";
import { useFields } from "../settings/use-fields";
import { useViewer } from "../shell/viewer";
import { ToolForm } from "../tools/tool-form";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Field } from "../ui/field";
import { Notice } from "../ui/notice";
import { useQuery } from "../ui/use-query";
import { ToolFacts } from "./tool-list";

function Rules({ tool }: { tool: ToolDetail }): ReactNode {
  const t = useTranslations("toolSettings");
  const { isAdmin } = useViewer();
  const saved = { own: tool.own, team: tool.team.rule, seconds: String(tool.team.timeoutSeconds ?? "") };
  const { form, bind } = useFields<Record<keyof typeof saved, string>>(saved);
  async function save(): Promise<Result> {
    const own = await setOwnRule(tool.name, form.own as Rule);
    if (!own.ok || (form.team === saved.team && form.seconds === saved.seconds)) return own;
    return setTeamRule(tool.name, {
      rule: form.team as Rule,
      timeoutSeconds: form.seconds ? Number(form.seconds) : undefined,
    });
  }
  const ruleField = (name: "own" | "team", hint?: string) => (
    <Field label={t(name)} hint={hint}>
      {(control) => (
        <select {...control} {...bind(name)}>
          <option value="on">{t("on")}</option>
          {tool.canTighten && <option value="ask">{t("ask")}</option>}
          <option value="off">{t("off")}</option>
        </select>
      )}
    </Field>
  );
  return (
    <SettingsForm onSave={save}>
      {ruleField("own", saved.team === "on" ? undefined : t(saved.team === "off" ? "teamOff" : "teamAsks"))}
      {isAdmin && ruleField("team")}
      {isAdmin && (
        <Field label={t("timeout")}>
          {(control) => (
            <input
              {...control}
              {...bind("seconds")}
              type="number"
              min={1}
              max={3600}
              placeholder={String(tool.usualSeconds)}
            />
          )}
        </Field>
      )}
    </SettingsForm>
  );
}

function Trial({ tool: { name, title, category, tried } }: { tool: ToolDetail }): ReactNode {
  const t = useTranslations();
  const [result, setResult] = useState<Result>();
  const [isOpen, setOpen] = useState(false);
  // "Send again" makes a newer one, which then takes the card's place.
  const action = result?.action && (tried ?? result.action);
  if (!isOpen) {
    return (
      <Button icon={Play} onClick={() => setOpen(true)}>
        {t("toolSettings.try")}
      </Button>
    );
  }
  return (
    <>
      {category !== "read" && <p className="text-[13px] text-muted">{t("toolSettings.isReal")}</p>}
      {action && <ActionCard key={action.id} action={action} />}
      {result?.ok && !result.action && <ResultCard tool={name} title={title} data={result.data} />}
      {result ? (
        <Button icon={Play} autoFocus onClick={() => setResult(undefined)}>
          {t("toolSettings.tryAgain")}
        </Button>
      ) : (
        <ToolForm
          tool={name}
          draftName={`try:${name}`}
          submitLabel={t("form.run")}
          onSubmit={(input, key) => runTool(name, input, key)}
          onDone={setResult}
          onCancel={() => setOpen(false)}
        />
      )}
    </>
  );
}

function Call({ at, surface, state, ms, error }: RecentCall): ReactNode {
  const t = useTranslations();
  const { locale, today } = useViewer();
  const hasWorked = state === "succeeded";
  return (
    <li className="flex flex-wrap items-center gap-x-2 py-1">
      {formatWhen(at, locale, today)}
      <span className="grow text-muted">
        {t(`surfaces.${surface}`)}
        {ms !== undefined && ` · ${ms} ms`}
      </span>
      <Badge tone={hasWorked ? "good" : state === "failed" ? "bad" : "neutral"}>
        {hasWorked
          ? t("states.done")
          : t(
              error === "TIMEOUT"
                ? "toolSettings.timedOut"
                : state === "unknown"
                  ? "approvals.inDoubt"
                  : `states.${state}`,
            )}
      </Badge>
    </li>
  );
}

export function ToolDialog({ tool }: { tool: ToolDetail }): ReactNode {
  const t = useTranslations("toolSettings");
  const query = useQuery();
  const part = "space-y-3 border-t border-line pt-4";
  return (
    <Dialog title={tool.title} onClose={() => query.set({ tool: null })}>
      <div className="space-y-4">
        <div className="space-y-1 wrap-anywhere">
          <code className="block text-xs text-muted">
            {[tool.name, tool.source].filter(Boolean).join(" · ")}
          </code>
          <ToolFacts tool={tool} />
          <details className="text-[13px]">
            <summary className="w-fit cursor-pointer text-muted">{t("description")}</summary>
            <p className="whitespace-pre-wrap">{tool.description}</p>
          </details>
        </div>
        {tool.offBecause && <Notice tone="warn">{tool.offBecause}</Notice>}
        <Rules tool={tool} />
        {tool.enabled && (
          <section aria-label={t("try")} className={part}>
            <Trial tool={tool} />
          </section>
        )}
        <section aria-label={t("recent")} className={part}>
          <h3 className="font-medium">{t("recent")}</h3>
          {tool.calls.length === 0 && <p className="text-[13px] text-muted">{t("noCalls")}</p>}
          <ul className="text-[13px] empty:hidden">
            {tool.calls.map((call, index) => (
              <Call key={index} {...call} />
            ))}
          </ul>
        </section>
      </div>
    </Dialog>
  );
}
