"use client";

import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { Entry } from "@/lib/office/people/contact";
import type { SavedContact } from "@/lib/office/people/save-contact";
import { runTool } from "@/lib/server-actions/tools";
import type { FormSpec } from "@/lib/tools/forms";
import { type Result, success } from "@/lib/tools/results";
import { useToast } from "../shell/toasts";
import { type Input, toText } from "../tools/form-values";
import { ToolForm } from "../tools/tool-form";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { useDeleteContacts } from "./use-delete-contacts";

interface Props {
  /** Left out for a new one. */
  contact?: Entry;
  /** Somebody known from mail, whom a new one starts from. */
  known?: Entry;
  spec: FormSpec | undefined;
  onClose: () => void;
}

function toForm({ name, email, other_emails, phones, chat_ids, company, job_title, notes }: Entry): Input {
  return { name, email, other_emails, phone: phones, chat_ids, company, job_title, notes };
}

/** Only what the user changed is sent, so an edit made elsewhere to another field survives. */
function changesOf({ fields }: FormSpec, shown: Input, input: Input): Input {
  const changed = fields.filter(
    (field) => toText(field, shown[field.name]) !== toText(field, input[field.name]),
  );
  return Object.fromEntries(changed.map(({ name }) => [name, input[name] ?? null]));
}

export function ContactDialog({ contact, known, spec, onClose }: Props): ReactNode {
  const t = useTranslations();
  const toast = useToast();
  const { busy, remove } = useDeleteContacts();
  const [shown] = useState(() =>
    contact ? toForm(contact) : known && { name: known.name, email: known.email },
  );

  async function save(input: Input, key: string): Promise<Result> {
    if (!contact) return runTool("save_contact", input, key);
    const changes = changesOf(spec!, shown!, input);
    if (Object.keys(changes).length === 0) return success(null);
    return runTool("save_contact", { id: contact.id, ...changes }, key);
  }

  function finish({ data, error, action }: Result): void {
    const text = t((data as SavedContact | null)?.created ? "people.added" : "people.changed");
    if (action) toast({ text: error?.message ?? text, action });
    onClose();
  }

  // To the tool an empty name means "unchanged", but here it would look like erasing it.
  const fields = spec?.fields
    .filter(({ label }) => label)
    .map((field) => ({ ...field, required: field.name === "name" }));
  return (
    <Dialog title={t(contact ? "people.edit" : "people.add")} onClose={onClose}>
      <ToolForm
        tool="save_contact"
        spec={spec && fields && { ...spec, fields }}
        given={shown}
        draftName={`contact:${contact?.id ?? known?.email ?? "new"}`}
        submitLabel={t("common.save")}
        onSubmit={save}
        onDone={finish}
        onCancel={onClose}
      >
        {contact && (
          <Button
            look="quiet"
            icon={Trash2}
            busy={busy}
            className="text-bad"
            onClick={() => void remove([contact.id!]).then(onClose)}
          >
            {t("common.delete")}
          </Button>
        )}
      </ToolForm>
    </Dialog>
  );
}
