"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { McpServerView } from "@/lib/office/connectors/mcp/mcp-settings";
import { connectServer } from "@/lib/server-actions/connectors";
import { useFields } from "../settings/use-fields";
import { Dialog } from "../ui/dialog";
import { DialogForm } from "../ui/dialog-form";
import { Field, VERBATIM } from "../ui/field";
import { useRequest } from "../ui/use-request";
import { NameField, useMayTake } from "./name-field";

const BLANK = { url: "", token: "", headers: "", command: "", args: "", env: "" };

export function ServerDialog({
  server,
  taken,
  onClose,
}: {
  server?: McpServerView;
  taken: string[];
  onClose: () => void;
}): ReactNode {
  const t = useTranslations("connectors");
  const request = useRequest();
  const mayTake = useMayTake(taken);
  const { form, bind } = useFields({
    ...BLANK,
    name: server?.name ?? "",
    kind: server?.isCommand ? "stdio" : "http",
  });
  const { name, kind, url, token, headers, command, args, env } = form;
  async function connect(): Promise<void> {
    if (!server && !mayTake(name)) return;
    const given = kind === "http" ? { name, url, token, headers } : { name, command, args, env };
    if ((await request.run(() => connectServer(given)))?.ok) onClose();
  }
  const lines = (field: "headers" | "args" | "env", example: string) => (
    <Field label={t(field)} hint={t(`${field}Hint`)}>
      {(control) => <textarea {...control} {...bind(field)} {...VERBATIM} rows={2} placeholder={example} />}
    </Field>
  );
  return (
    <Dialog title={server ? t("replace", { name }) : t("addServer")} onClose={onClose}>
      <DialogForm verb={t("connect")} request={request} onSubmit={connect} onCancel={onClose}>
        {server ? (
          <p className="text-[13px] text-muted">{t("replaceHint")}</p>
        ) : (
          <NameField {...bind("name")} placeholder="wiki" />
        )}
        <Field label={t("kind")}>
          {(control) => (
            <select {...control} {...bind("kind")}>
              <option value="http">{t("http")}</option>
              <option value="stdio">{t("stdio")}</option>
            </select>
          )}
        </Field>
        {kind === "http" ? (
          <>
            <Field label={t("url")}>
              {(control) => (
                <input
                  {...control}
                  {...bind("url")}
                  {...VERBATIM}
                  type="url"
                  required
                  placeholder="https://wiki.example.com/mcp"
                />
              )}
            </Field>
            <Field label={t("token")} hint={t("secretHint")}>
              {(control) => (
                <input {...control} {...bind("token")} type="password" autoComplete="new-password" />
              )}
            </Field>
            {lines("headers", "X-Api-Key: …")}
          </>
        ) : (
          <>
            <Field label={t("command")} hint={t("commandHint")}>
              {(control) => (
                <input {...control} {...bind("command")} {...VERBATIM} required placeholder="npx" />
              )}
            </Field>
            {lines("args", "-y\n@example/wiki-server")}
            {lines("env", "WIKI_TOKEN=…")}
          </>
        )}
      </DialogForm>
    </Dialog>
  );
}
