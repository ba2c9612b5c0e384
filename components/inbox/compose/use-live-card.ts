"use client";

import { useEffect, useState } from "react";
import type { Action, Result } from "@/lib/tools/results";
import { useViewer } from "../../shell/viewer";

async function fetchCard(id: string): Promise<Action | null> {
  const response = await fetch(`/api/v1/actions/${id}`);
  const { data } = (await response.json()) as Result<{ action: Action }>;
  return data && (data.action.resent_as ? fetchCard(data.action.resent_as) : data.action);
}

/** A card as the ledger has it now, or the one that was made again from it. `adopt` takes a copy that came another way. */
export function useLiveCard(
  id: string | undefined,
): [card: Action | undefined, adopt: (card: Action) => void] {
  const [known, setKnown] = useState<{ id: string; card: Action }>();
  // Every redraw brings a new one.
  const viewer = useViewer();
  useEffect(() => {
    if (!id) return;
    let isLatest = true;
    // The next redraw asks again.
    void fetchCard(id).then(
      (card) => isLatest && card && setKnown({ id, card }),
      () => {},
    );
    return () => void (isLatest = false);
  }, [id, viewer]);
  return [id && known?.id === id ? known.card : undefined, (card) => setKnown({ id: card.id, card })];
}
