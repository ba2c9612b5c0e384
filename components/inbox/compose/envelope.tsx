"use client";

import { type ReactNode, useId, useState } from "react";
import { useTranslations } from "use-intl";
import { useFormSpec } from "../../tools/use-form-spec";
import { Button } from "../../ui/button";
import { BARE_INPUT, ChipField, Line } from "./chip-field";
import { type Chips, isPost, type Letter, type Start, valuesOf } from "./letter";
import { PeopleField } from "./people-field";

const MOST_FILES_SUGGESTED = 6;

interface Props {
  letter: Letter;
  start: Start;
  addresses: string[];
  /** The field that the server's error names. */
  faulty: string | undefined;
  isAttaching: boolean;
  onChange: (change: Partial<Letter>) => void;
}

/** The lines above the text. Those that few messages need appear when they are asked for. */
export function Envelope({ letter, start, addresses, faulty, isAttaching, onChange }: Props): ReactNode {
  const t = useTranslations("composer");
  const id = useId();
  const { spec } = useFormSpec("send_message");
  const [wantsCopies, setWantsCopies] = useState(false);
  const choicesOf = (field: string) => spec?.fields.find(({ name }) => name === field)?.choices ?? [];
  const channels = choicesOf("to_user")
    .filter(({ value }) => !start.source && value.startsWith("#"))
    .map(({ value, label }) => ({ value, label: value, detail: label }));
  const files = choicesOf("attachments")
    .filter(({ value }) => value.toLowerCase().includes(letter.attachments.typed.trim().toLowerCase()))
    .slice(0, MOST_FILES_SUGGESTED)
    .map(({ value }) => ({ value, label: value.split("/").at(-1)!, detail: value.replace(/\/?[^/]*$/, "") }));

  const field = (name: "to_user" | "cc" | "bcc" | "mentions" | "attachments") => ({
    ...{ name, value: letter[name], isInvalid: faulty === name },
    label: t(name === "attachments" ? "files" : name),
    onChange: (value: Chips) => onChange({ [name]: value }),
  });
  const toChannel = isPost(letter);
  const hasCopies = wantsCopies || [letter.cc, letter.bcc].flatMap(valuesOf).length > 0;
  const role = start.source?.role;
  const isInternalReply = role === "reply_to_id" && start.source?.message.channel === "internal";

  return (
    <div>
      {addresses.length > 1 && !toChannel && !isInternalReply && (
        <Line id={`${id}-from`} label={t("from")}>
          <select
            id={`${id}-from`}
            value={letter.from}
            className={`${BARE_INPUT} *:bg-raised`}
            onChange={({ target }) => onChange({ from: target.value })}
          >
            <option value="">
              {t(start.source?.message.channel === "email" ? "sameAccount" : "defaultAccount")}
            </option>
            {addresses.map((address) => (
              <option key={address}>{address}</option>
            ))}
          </select>
        </Line>
      )}
      <PeopleField
        {...field("to_user")}
        channels={channels}
        placeholder={channels.length > 0 ? t("toHint") : undefined}
      >
        {!hasCopies && !toChannel && (
          <Button look="quiet" onClick={() => setWantsCopies(true)}>
            {t("copies")}
          </Button>
        )}
      </PeopleField>
      {hasCopies && (
        <div onFocus={() => setWantsCopies(true)}>
          <PeopleField {...field("cc")} />
          <PeopleField {...field("bcc")} />
        </div>
      )}
      {toChannel && <PeopleField {...field("mentions")} />}
      {(!role || role === "draft_id") && (!toChannel || letter.subject) && (
        <Line id={`${id}-subject`} label={t("subject")}>
          <input
            id={`${id}-subject`}
            name="subject"
            value={letter.subject}
            maxLength={500}
            autoComplete="off"
            className={BARE_INPUT}
            onChange={({ target }) => onChange({ subject: target.value })}
          />
        </Line>
      )}
      {(isAttaching || letter.attachments.chosen.length > 0) && (
        <ChipField {...field("attachments")} suggestions={files} isChoice placeholder={t("filesHint")} />
      )}
    </div>
  );
}
