"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { PeopleList } from "@/lib/office/people/find-people";
import type { Cards } from "../chat/cards";
import { ListCard } from "../chat/list-card";
import { Badge } from "../ui/badge";
import { Link } from "../ui/link";
import { PersonLine } from "./person-line";

function PeopleCard({ tool, data: { people, total, query } }: { tool: string; data: PeopleList }): ReactNode {
  const t = useTranslations("people");
  return (
    <ListCard tool={tool} title={t("title")} items={people} total={total} empty={t("noMatch", { query })}>
      {(shown) =>
        shown.map((person) => (
          <div key={person.id ?? person.email} className="flex px-4 py-2.5">
            <PersonLine person={person}>
              <Link
                href={`/contacts?${new URLSearchParams({ q: person.kind === "correspondent" ? person.email! : person.name })}`}
                className="hover:text-link"
              >
                {person.name}
              </Link>
              {person.kind !== "contact" && <Badge>{t(person.kind)}</Badge>}
            </PersonLine>
          </div>
        ))
      }
    </ListCard>
  );
}

// A change keeps its plan as its receipt, since that shows before and after.
export const PEOPLE_CARDS: Cards = { results: { find_people: PeopleCard }, receipts: {} };
