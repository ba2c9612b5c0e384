"use client";

import { Search } from "lucide-react";
import { useRouter } from "next/navigation";
import { type KeyboardEvent, type ReactNode, type RefObject, useId, useState } from "react";
import { useTranslations } from "use-intl";
import { isComposing } from "../ui/keys";
import { ErrorNotice } from "../ui/notice";
import { type Hit, useGroups } from "./use-groups";
import { useMatches } from "./use-matches";

function HitLine({ icon: Icon, title, detail, aside }: Hit): ReactNode {
  return (
    <>
      <Icon className="mt-0.5 text-muted" />
      <div className="min-w-0 flex-1">
        <div className="truncate">{title}</div>
        {detail && <div className="truncate text-xs text-muted">{detail}</div>}
      </div>
      {aside && <span className="shrink-0 text-xs leading-5 text-muted">{aside}</span>}
    </>
  );
}

/** Always in the page, so that it has the very next key after Ctrl-K. */
export function SearchDialog({ ref }: { ref: RefObject<HTMLDialogElement | null> }): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const listId = useId();
  const [typed, setTyped] = useState("");
  const [isOpen, setOpen] = useState(false);
  const [position, setPosition] = useState(0);
  const query = typed.trim();
  const answer = useMatches(query);
  const groups = useGroups(query, answer?.result.data);
  const hits = groups.flatMap((group) => group.hits);
  const current = Math.min(position, hits.length - 1);
  const isFresh = answer?.query === query;

  function open({ href }: Hit): void {
    ref.current!.close();
    router.push(href);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event) || hits.length === 0) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setPosition((current + step + hits.length) % hits.length);
    else if (event.key === "Enter") open(hits[current]!);
    else return;
    event.preventDefault();
  }

  return (
    <dialog
      ref={ref}
      aria-label={t("nav.search")}
      onFocus={() => setOpen(true)}
      onClose={() => {
        setOpen(false);
        setTyped("");
        setPosition(0);
      }}
      onClick={({ target }) => target === ref.current && ref.current.close()}
      className="mx-auto mt-[10dvh] w-[min(40rem,calc(100vw-1.5rem))] max-w-none overflow-hidden rounded-xl border border-line bg-raised text-ink shadow-2xl backdrop:bg-black/40"
    >
      <div className="flex items-center gap-2.5 border-b border-line px-4">
        <Search className="text-muted" />
        <input
          role="combobox"
          aria-expanded={isOpen && hits.length > 0}
          aria-controls={listId}
          aria-activedescendant={isOpen && hits.length > 0 ? `${listId}-${current}` : undefined}
          aria-label={t("search.placeholder")}
          placeholder={t("search.placeholder")}
          maxLength={200}
          autoComplete="off"
          className="h-12 min-w-0 flex-1 bg-transparent text-base outline-none placeholder:text-muted"
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            setPosition(0);
          }}
          onKeyDown={onKeyDown}
        />
      </div>
      <div
        id={listId}
        role="listbox"
        tabIndex={0}
        aria-label={t("search.results")}
        className="max-h-[62dvh] overflow-y-auto p-1.5 empty:hidden"
      >
        {isOpen &&
          groups.map(({ label, hits: own }) => (
            <div key={label} role="group" aria-label={label}>
              <div aria-hidden className="px-2.5 pt-2 pb-1 text-xs font-medium text-muted">
                {label}
              </div>
              {own.map((hit) => {
                const index = hits.indexOf(hit);
                return (
                  <div
                    key={hit.href}
                    id={`${listId}-${index}`}
                    role="option"
                    aria-selected={index === current}
                    ref={index === current ? (line) => line?.scrollIntoView({ block: "nearest" }) : undefined}
                    onPointerMove={() => setPosition(index)}
                    onClick={() => open(hit)}
                    className="flex cursor-pointer gap-2.5 rounded-md px-2.5 py-2 aria-selected:bg-hover"
                  >
                    <HitLine {...hit} />
                  </div>
                );
              })}
            </div>
          ))}
      </div>
      <ErrorNotice error={answer?.result.error} />
      {isFresh && answer.result.ok && (
        <p
          role="status"
          className={hits.length > 0 ? "sr-only" : "px-4 py-8 text-center text-muted wrap-anywhere"}
        >
          {hits.length > 0 ? t("search.found", { count: hits.length }) : t("search.nothing", { query })}
        </p>
      )}
    </dialog>
  );
}
