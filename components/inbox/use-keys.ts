"use client";

import { useEffect, useEffectEvent } from "react";

export type Keys = Record<string, (() => unknown) | undefined>;

/** Single keys, unless the user is typing or a dialog or card has the keyboard. */
export function useKeys(keys: Keys, isOff = false): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const isBusy = (event.target as Element).closest(
      "input:not([type=checkbox]), textarea, select, form, dialog, [data-state]",
    );
    // AltGr, which types # on many keyboards, counts as Ctrl and Alt together.
    const isChord = event.metaKey || event.ctrlKey !== event.altKey;
    const press = keys[event.key];
    if (isOff || isBusy || isChord || !press) return;
    event.preventDefault();
    // A key that is held down may move the cursor, but must not empty the inbox.
    if (!event.repeat || event.key === "j" || event.key === "k") press();
  });
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}
