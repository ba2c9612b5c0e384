"use client";

import { useSyncExternalStore } from "react";

const subscribe = () => () => {};

/** False until the page's scripts have taken over. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    subscribe,
    () => true,
    () => false,
  );
}
