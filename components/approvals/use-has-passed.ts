"use client";

import { useSyncExternalStore } from "react";

function subscribe(listener: () => void): () => void {
  const timer = setInterval(listener, 1000);
  return () => clearInterval(timer);
}

const never = () => () => {};

/** Turns true by itself, since nothing is written when a time passes. */
export function useHasPassed(time: string | null): boolean {
  return useSyncExternalStore(
    time ? subscribe : never,
    () => time !== null && Date.parse(time) <= Date.now(),
    () => false,
  );
}
