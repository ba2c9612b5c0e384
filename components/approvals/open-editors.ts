"use client";

import { useEffect, useSyncExternalStore } from "react";

// The cards whose plan is hidden behind an edit form. "Approve all" must not send what is not on the screen.
const editing = new Set<string>();
const changes = new EventTarget();

function subscribe(listener: () => void): () => void {
  changes.addEventListener("change", listener);
  return () => changes.removeEventListener("change", listener);
}

export function useMarkEditing(id: string, isEditing: boolean): void {
  useEffect(() => {
    if (!isEditing) return;
    editing.add(id);
    changes.dispatchEvent(new Event("change"));
    return () => {
      editing.delete(id);
      changes.dispatchEvent(new Event("change"));
    };
  }, [id, isEditing]);
}

export function useAnyEditing(ids: string[]): boolean {
  return useSyncExternalStore(
    subscribe,
    () => ids.some((id) => editing.has(id)),
    () => false,
  );
}
