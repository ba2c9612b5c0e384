"use client";

import { Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { ApiView } from "@/lib/office/connectors/apis/api-settings";
import { removeApi, saveApi } from "@/lib/server-actions/connectors";
import { Section } from "../settings/section";
import { useFields } from "../settings/use-fields";
import { Button, IconButton } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { DialogForm } from "../ui/dialog-form";
import { Field, VERBATIM } from "../ui/field";
import { ErrorNotice } from "../ui/notice";
import { useRequest } from "../ui/use-request";
import { NameField, useMayTake } from "./name-field";

const KEY_PLACES: ApiView["key_in"][] = ["bearer", "header", "query", "basic"];

function ApiDialog({
  api,
  taken,
  onClose,
}: {
  api: Partial<ApiView>;
  taken: string[];
  onClose: () => void;
}): ReactNode {
  const t = useTranslations("connectors");
  const request = useRequest();
  const mayTake = useMayTake(taken);
  const { name = "", base_url: url = "", description = "", key_in = "bearer", key_name = "", hasKey } = api;
  const { form, bind } = useFields({ name, url, description, key: "", key_in, key_name });
  async function save(): Promise<void> {
    if (!name && !mayTake(form.name)) return;
    if ((await request.run(() => saveApi(form)))?.ok) onClose();
  }
  return (
    <Dialog title={name ? t("edit", { name }) : t("addApi")} onClose={onClose}>
      <DialogForm verb={t("save")} request={request} onSubmit={save} onCancel={onClose}>
        {!name && <NameField {...bind("name")} placeholder="crm" />}
        <Field label={t("baseUrl")} hint={t("baseUrlHint")}>
          {(control) => (
            <input
              {...control}
              {...bind("url")}
              {...VERBATIM}
              type="url"
              required
              placeholder="https://crm.example.com/api/v2"
            />
          )}
        </Field>
        <Field label={t("purpose")} hint={t("purposeHint")}>
          {(control) => <textarea {...control} {...bind("description")} rows={2} maxLength={300} />}
        </Field>
        <Field label={t("key")} hint={t(hasKey && form.url === url ? "keyKept" : "secretHint")}>
          {(control) => <input {...control} {...bind("key")} type="password" autoComplete="new-password" />}
        </Field>
        <Field label={t("keyIn")}>
          {(control) => (
            <select {...control} {...bind("key_in")}>
              {KEY_PLACES.map((place) => (
                <option key={place} value={place}>
                  {t(place)}
                </option>
              ))}
            </select>
          )}
        </Field>
        {["header", "query"].includes(form.key_in) && (
          <Field label={t("keyName")}>
            {(control) => (
              <input
                {...control}
                {...bind("key_name")}
                {...VERBATIM}
                required
                placeholder={form.key_in === "header" ? "X-Api-Key" : "api_key"}
              />
            )}
          </Field>
        )}
      </DialogForm>
    </Dialog>
  );
}

export function ApisSection({ apis }: { apis: ApiView[] }): ReactNode {
  const t = useTranslations("connectors");
  const { error, run } = useRequest();
  const [editing, setEditing] = useState<Partial<ApiView>>();
  const remove = (name: string) => confirm(t("removeSure", { name })) && void run(() => removeApi(name));
  return (
    <Section title={t("apis")} hint={t("apisHint")}>
      <ul className="divide-y divide-line rounded-md border border-line empty:hidden">
        {apis.map((api) => (
          <li key={api.name} className="flex items-center gap-1 p-3">
            <div className="min-w-0 grow wrap-anywhere">
              <span className="font-medium">{api.name}</span>{" "}
              <span className="text-[13px] text-muted">{api.base_url}</span>
              <p className="text-[13px]">{api.description}</p>
            </div>
            <IconButton icon={Pencil} label={t("edit", { name: api.name })} onClick={() => setEditing(api)} />
            <IconButton
              icon={Trash2}
              label={t("remove", { name: api.name })}
              onClick={() => remove(api.name)}
            />
          </li>
        ))}
      </ul>
      <ErrorNotice error={error} />
      <Button icon={Plus} onClick={() => setEditing({})}>
        {t("addApi")}
      </Button>
      {editing && (
        <ApiDialog api={editing} taken={apis.map(({ name }) => name)} onClose={() => setEditing(undefined)} />
      )}
    </Section>
  );
}
