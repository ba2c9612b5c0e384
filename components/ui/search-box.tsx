"use client";

import { Search } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useQuery } from "./use-query";

const TYPING_PAUSE_MS = 150;

/** Keeps the `q` parameter in step with what is typed. */
export function SearchBox({ label, autoFocus }: { label: string; autoFocus?: boolean }): ReactNode {
  const query = useQuery();
  const text = query.get("q");
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = text;
  }, [text]);

  return (
    <div className="relative min-w-0 flex-1">
      <Search className="pointer-events-none absolute top-1/2 left-2.5 -translate-y-1/2 text-muted" />
      <input
        ref={input}
        type="search"
        className="input w-full pl-8"
        aria-label={label}
        placeholder={label}
        maxLength={200}
        autoFocus={autoFocus}
        defaultValue={text}
        onChange={({ target }) => {
          clearTimeout(timer.current);
          timer.current = setTimeout(() => query.set({ q: target.value, cursor: null }), TYPING_PAUSE_MS);
        }}
      />
    </div>
  );
}
