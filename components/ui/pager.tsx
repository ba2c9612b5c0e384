"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { Link } from "./link";
import { useQuery } from "./use-query";

/** Links between the pages of a list, by the `cursor` parameter. */
export function Pager({ next }: { next: string | null }): ReactNode {
  const t = useTranslations("common");
  const query = useQuery();
  return (
    <div className="flex justify-center gap-2 empty:hidden">
      {query.get("cursor") && (
        <Link className="button" href={query.href({ cursor: null })}>
          {t("firstPage")}
        </Link>
      )}
      {next && (
        <Link className="button" href={query.href({ cursor: next })}>
          {t("nextPage")}
        </Link>
      )}
    </div>
  );
}
