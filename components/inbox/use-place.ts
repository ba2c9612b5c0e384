"use client";

import { useStored } from "../ui/use-stored";

/** The list that was open last, so that a message leads back to it and on to its neighbours. */
export interface Place {
  href: string;
  ids: string[];
  openedId?: string;
}

export function usePlace(): ReturnType<typeof useStored<Place>> {
  return useStored<Place>("inbox-place");
}
