"use client";

import { Braces } from "lucide-react";
import { type ReactNode, use, useState } from "react";
import { flushSync } from "react-dom";
import { useTranslations } from "use-intl";
import type { InserterProps } from "../../tools/control-props";
import { IconButton } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { isComposing } from "../../ui/keys";
import { REFERENCE } from "./draft";
import { type Source, SourcesContext } from "./sources";

const FIRST_OFFERS = 6;

const inText = (reference: string) => `{{${reference}}}`;

/** A reference that stood by itself needs its braces once words are typed after it. */
export function retype(sources: Source[], before: string, typed: string): string {
  const offered = sources.flatMap(({ offers }) => offers.map(({ reference }) => reference));
  const added = typed.startsWith(before) ? typed.slice(before.length) : "";
  const isEnded = offered.includes(before) && /^[^\p{L}\p{N}_.[-]/u.test(added);
  return isEnded ? inText(before) + added : typed;
}

function Offers({ onPick }: { onPick: (reference: string) => void }): ReactNode {
  const t = useTranslations("references");
  const [query, setQuery] = useState("");
  const words = query.toLowerCase().split(/\s+/);
  const found = use(SourcesContext)
    .map(({ title, offers }) => ({
      title,
      offers: offers.filter(({ label, reference }) =>
        words.every((word) => `${title} ${label} ${reference}`.toLowerCase().includes(word)),
      ),
    }))
    .filter(({ offers }) => offers.length > 0);

  return (
    <div className="space-y-3 text-sm font-normal">
      <input
        type="search"
        className="input w-full"
        aria-label={t("search")}
        placeholder={t("search")}
        value={query}
        onChange={({ target }) => setQuery(target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || isComposing(event)) return;
          event.preventDefault();
          if (found[0]) onPick(found[0].offers[0]!.reference);
        }}
      />
      {found.map(({ title, offers }) => {
        const button = ({ reference, label }: (typeof offers)[number]) => (
          <button
            key={reference}
            type="button"
            className="flex w-full cursor-pointer flex-wrap items-baseline justify-between gap-x-3 rounded px-2 py-1.5 text-left wrap-anywhere hover:bg-hover"
            onClick={() => onPick(reference)}
          >
            {label} <code className="text-xs text-muted">{reference}</code>
          </button>
        );
        const first = query ? offers.length : FIRST_OFFERS;
        return (
          <div key={title} role="group" aria-label={title}>
            <h3 className="px-2 pb-1 text-[13px] font-semibold">{title}</h3>
            {offers.slice(0, first).map(button)}
            {offers.length > first && (
              <details>
                <summary className="w-fit cursor-pointer px-2 py-1 text-[13px] text-muted">
                  {t("more", { count: offers.length - first })}
                </summary>
                {offers.slice(first).map(button)}
              </details>
            )}
          </div>
        );
      })}
      <p className="px-2 text-xs text-muted">{t("hint")}</p>
    </div>
  );
}

/** Puts a reference in a field: as its whole value, or at the caret among its words. */
export function Inserter({ field: { label, kind, required }, controlId, onText }: InserterProps): ReactNode {
  const t = useTranslations("references");
  const [isOpen, setOpen] = useState(false);

  function insert(reference: string): void {
    flushSync(() => setOpen(false));
    const control = document.getElementById(controlId ?? "") as HTMLInputElement | null;
    if (!control) return onText(reference);
    const { value, selectionStart: start, selectionEnd: end } = control;
    let [before, after] = [value.slice(0, start!), value.slice(end!)];
    // A field that was never focused has its caret at the start.
    if (end === 0 || REFERENCE.test(value)) [before, after] = [end === start ? value : "", ""];
    // A main text is likely to get words around it.
    const isProse = kind === "long" && required;
    const isAlone = (!isProse && !(before + after).trim()) || kind === "number" || kind === "json";
    if (isAlone) [before, after] = [reference, ""];
    else if (kind === "list") [before, after] = [`${value.replace(/[,\s]+$/, "")}, ${reference}`, ""];
    else before = (REFERENCE.test(before) ? `${inText(before)} ` : before) + inText(reference);
    flushSync(() => onText(before + after));
    control.focus();
    control.setSelectionRange(before.length, before.length);
  }

  return (
    <>
      <IconButton icon={Braces} label={t("insertInto", { label })} onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title={t("insertInto", { label })} onClose={() => setOpen(false)}>
          <Offers onPick={insert} />
        </Dialog>
      )}
    </>
  );
}
