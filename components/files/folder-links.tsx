"use client";

import { ChevronRight } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useTranslations } from "use-intl";
import { foldersAbove, isShared, nameOf, TEAM } from "@/lib/office/files/names";
import { Link } from "../ui/link";
import { folderHref, TRASH_HREF } from "./links";
import { useDrop } from "./use-drop";

export type Place = "mine" | "team" | "trash";

/** From the top of its place down to the folder itself. */
export function trailTo(folder: string): string[] {
  return [...new Set([...(isShared(folder) ? [] : [""]), ...foldersAbove(folder), folder])];
}

export function useFolderName(): (folder: string) => string {
  const t = useTranslations("files");
  return (folder) => (folder === "" ? t("mine") : folder === TEAM ? t("team") : nameOf(folder));
}

function FolderLink({
  folder,
  ...rest
}: { folder: string } & Omit<ComponentProps<typeof Link>, "href">): ReactNode {
  return (
    <Link href={folderHref(folder)} {...useDrop(folder)} {...rest}>
      {useFolderName()(folder)}
    </Link>
  );
}

const TAB =
  "shrink-0 border-b-2 border-transparent py-2 font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink data-drop:bg-accent/15";

export function Tabs({ place }: { place: Place | null }): ReactNode {
  const t = useTranslations("files");
  const tab = (own: Place) => ({ className: TAB, "aria-current": place === own || undefined });
  return (
    <div role="group" aria-label={t("places")} className="flex gap-5 shadow-[inset_0_-1px_var(--color-line)]">
      <FolderLink folder="" {...tab("mine")} />
      <FolderLink folder={TEAM} {...tab("team")} />
      <Link href={TRASH_HREF} {...tab("trash")}>
        {t("trash")}
      </Link>
    </div>
  );
}

export function Breadcrumbs({ folder }: { folder: string }): ReactNode {
  const t = useTranslations("files");
  return (
    <ol aria-label={t("path")} className="-ml-1.5 flex min-w-0 flex-1 flex-wrap items-center text-muted">
      {trailTo(folder).map((step, index) => (
        <li key={step} className="flex min-w-0 items-center last:font-medium last:text-ink">
          {index > 0 && <ChevronRight className="text-muted" />}
          <FolderLink
            folder={step}
            className="truncate rounded px-1.5 py-1 hover:bg-hover data-drop:bg-accent/15"
          />
        </li>
      ))}
    </ol>
  );
}
