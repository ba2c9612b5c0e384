"use client";

import { type ReactNode, useEffect, useState } from "react";
import type { PeopleList } from "@/lib/office/people/find-people";
import { readTool } from "@/lib/server-actions/tools";
import { useSettled } from "../../ui/use-request";
import { ChipField, type ChipFieldProps } from "./chip-field";
import type { Chip } from "./letter";

const TYPING_PAUSE_MS = 80;
const MOST_SUGGESTED = 6;

function toChips({ people }: PeopleList): Chip[] {
  return people.flatMap(({ name, email, kind }) =>
    email ? [{ value: email, label: name, detail: email, isColleague: kind === "colleague" }] : [],
  );
}

/** Suggests colleagues, contacts and past correspondents, and `channels`. */
export function PeopleField({
  channels = [],
  ...field
}: Omit<ChipFieldProps, "suggestions"> & { channels?: Chip[] }): ReactNode {
  const settled = useSettled();
  const query = field.value.typed.trim().toLowerCase().replace(/^＃/, "#");
  const [found, setFound] = useState({ query: "", people: [] as Chip[] });
  useEffect(() => {
    if (!query || query.startsWith("#")) return;
    const timer = setTimeout(async () => {
      const { data } = await settled(readTool<PeopleList>("find_people", { query, limit: MOST_SUGGESTED }));
      setFound({ query, people: data ? toChips(data) : [] });
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [query, settled]);

  // Until the answer comes, Enter must not take somebody who matched only what was typed before.
  const matches = ({ label, value }: Chip) => `${label} ${value}`.toLowerCase().includes(query);
  const people = found.query === query ? found.people : found.people.filter(matches);
  const once = new Map(
    [...people, ...channels.filter(matches)].toReversed().map((chip) => [chip.value, chip]),
  );
  return <ChipField {...field} suggestions={[...once.values()].toReversed()} />;
}
