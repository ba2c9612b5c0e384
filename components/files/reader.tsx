"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { FileText } from "@/lib/office/files/read-file";
import { Markdown } from "../ui/markdown";
import { Link } from "../ui/link";
import { Page } from "../ui/page";
import { readerHref } from "./file-links";

export function Reader({ file: { path, text, offset, next_offset } }: { file: FileText }): ReactNode {
  const t = useTranslations("files");
  return (
    <Page title={path}>
      {offset > 0 && (
        <Link href={readerHref(path)} className="button">
          {t("fromStart")}
        </Link>
      )}
      <article className="card px-5 py-4 md:px-8 md:py-6">
        {/\.(md|markdown)$/i.test(path) ? (
          <Markdown text={text} />
        ) : (
          <p className="whitespace-pre-wrap wrap-anywhere">{text}</p>
        )}
      </article>
      {next_offset !== null && (
        <Link href={readerHref(path, next_offset)} className="button">
          {t("next")}
        </Link>
      )}
    </Page>
  );
}
