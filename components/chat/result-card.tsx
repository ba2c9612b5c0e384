"use client";

import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { FileList } from "@/lib/office/files/list-files";
import type { FileText } from "@/lib/office/files/read-file";
import type { SearchResults } from "@/lib/office/files/search-documents";
import { FileRow, readerHref, Source } from "../files/file-links";
import { ToolIcon } from "../tools/tool-icon";
import { Link } from "../ui/link";
import { AREA_CARDS } from "./area-cards";
import { ListCard } from "./list-card";

/** What a read returned, drawn as the thing itself. */
export function ResultCard({ tool, title, data }: { tool: string; title: string; data: unknown }): ReactNode {
  const t = useTranslations();
  const Card = AREA_CARDS.results[tool];
  if (Card) return <Card tool={tool} title={title} data={data as never} />;

  switch (tool) {
    case "search_documents": {
      const { query, results } = data as SearchResults;
      return (
        <ListCard tool={tool} title={t("files.found", { query })} items={results} empty={t("files.noMatch")}>
          {(shown) => shown.map((result) => <Source key={result.path} result={result} query={query} />)}
        </ListCard>
      );
    }
    case "list_files": {
      const { files, total } = data as FileList;
      return (
        <ListCard tool={tool} title={t("nav.files")} items={files} total={total} empty={t("files.emptyHint")}>
          {(shown) => shown.map((file) => <FileRow key={file.path} file={file} />)}
        </ListCard>
      );
    }
    case "read_file": {
      const { path, text, offset } = data as FileText;
      return (
        <Link href={readerHref(path, offset)} className="card block space-y-1 px-4 py-2.5 hover:bg-hover">
          <div className="flex items-center gap-2 font-medium wrap-anywhere">
            <ToolIcon tool={tool} />
            {path}
          </div>
          <p className="line-clamp-4 text-[13px] text-muted wrap-anywhere">
            {text.slice(0, 600).replace(/^#+ /gm, "")}
          </p>
        </Link>
      );
    }
    case "execute_calculation": {
      const { expression, result } = data as { expression: string; result: string };
      return (
        <section aria-label={title} className="card flex w-fit items-center gap-2 px-4 py-2.5 tabular-nums">
          <ToolIcon tool={tool} />
          <p className="wrap-anywhere">
            <span className="text-muted">{expression} = </span>
            <strong className="font-semibold">{result}</strong>
          </p>
        </section>
      );
    }
    default:
      return <pre className="card overflow-x-auto px-4 py-2.5 text-xs">{JSON.stringify(data, null, 2)}</pre>;
  }
}
