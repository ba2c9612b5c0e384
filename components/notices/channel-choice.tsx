"use client";

import { BellOff, BellRing, Check, Mail, Send, Webhook } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import { NOTICE_CHANNELS, type NoticeChannel } from "@/lib/office/notices/kinds";
import type { NoticeSettingsView } from "@/lib/office/notices/notice-settings";
import { useViewer } from "../shell/viewer";
import { Button } from "../ui/button";
import { ErrorNotice, Notice } from "../ui/notice";
import { useApi } from "../ui/use-api";
import { Problem } from "./problem";
import { type PushRefusal, subscribeHere } from "./push";
import { WebhookForm } from "./webhook-form";

const ICONS = { push: BellRing, email: Mail, webhook: Webhook, none: BellOff };

interface Props {
  view: NoticeSettingsView;
  /** For a caller whose `view` does not come with the page. */
  onChange?: (view: NoticeSettingsView) => void;
}

export function ChannelChoice({ view, onChange }: Props): ReactNode {
  const t = useTranslations("noticeSettings");
  const { email } = useViewer();
  const api = useApi("notices");
  const [step, setStep] = useState<"webhook" | "subscribing" | "tested" | PushRefusal | null>(null);
  const { channel, webhook, browsers, problem } = view;

  async function send(
    method: "POST" | "PUT",
    path: string,
    body: object,
    then: typeof step = null,
  ): Promise<void> {
    const result = await api.call<NoticeSettingsView>(method, path, body);
    if (!result?.ok) return;
    setStep(then);
    onChange?.(result.data);
  }

  async function choose(chosen: NoticeChannel): Promise<void> {
    api.reset();
    // A saved webhook is taken up again with one press, and replaced with a second.
    if (chosen === "webhook" && (!webhook || channel === "webhook")) return setStep("webhook");
    setStep(chosen === "push" ? "subscribing" : null);
    if (chosen !== "push") return send("PUT", "settings", { channel: chosen });
    const subscription = await subscribeHere().catch(() => "noService" as const);
    setStep(typeof subscription === "string" ? subscription : null);
    if (typeof subscription !== "string") await send("POST", "push", subscription);
  }

  function test(): void {
    setStep(null);
    void send("POST", "settings/test", {}, "tested");
  }

  const state = {
    push: t("byPush", { count: browsers }),
    email: t("byEmail", { email }),
    webhook: t("byWebhook", { host: webhook?.host ?? "" }),
    none: t("byNone"),
  };
  return (
    <div role="group" aria-label={t("question")} className="space-y-2.5">
      <p className="text-[13px] font-medium">{t("question")}</p>
      <div className="flex flex-wrap gap-2">
        {NOTICE_CHANNELS.map((name) => (
          <Button
            key={name}
            icon={name === channel ? Check : ICONS[name]}
            aria-pressed={name === channel}
            busy={name === "push" && step === "subscribing"}
            className="aria-pressed:border-accent aria-pressed:bg-accent/10 aria-pressed:text-link"
            onClick={() => void choose(name)}
          >
            {t(name)}
          </Button>
        ))}
      </div>
      {step === "webhook" ? (
        <WebhookForm
          saved={webhook}
          busy={api.busy}
          onSave={(webhook) => void send("PUT", "settings", { channel: "webhook", webhook })}
          onCancel={() => setStep(null)}
        />
      ) : (
        channel && (
          <div className="flex flex-wrap items-center gap-x-2 text-[13px] text-muted wrap-anywhere">
            {state[channel]}
            {channel !== "none" && (
              <Button look="quiet" icon={Send} busy={api.busy} className="text-link" onClick={test}>
                {t("test")}
              </Button>
            )}
          </div>
        )
      )}
      {api.error ? <ErrorNotice error={api.error} /> : <Problem problem={problem} />}
      {step === "tested" && (
        <Notice tone="good" role="status">
          {t(step)}
        </Notice>
      )}
      {(step === "noPush" || step === "denied" || step === "noService") && (
        <Notice tone="bad" role="alert">
          {t(step)}
        </Notice>
      )}
    </div>
  );
}
