"use client";

import { ChevronLeft, ChevronRight, Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { DatasetPage, DatasetView } from "@/lib/office/data/shapes";
import { IconButton } from "../ui/button";
import { ErrorNotice } from "../ui/notice";
import { useAnswer } from "./api";
import { DataTable, type Sort } from "./data-table";

type Props = Pick<DatasetView, "dataset" | "title" | "columns" | "row_count" | "sample"> & {
  pageSize: number;
};

function orderOf(sort: Sort | null): Record<string, string> {
  return sort ? { sort: sort.column, order: sort.isDescending ? "desc" : "asc" } : {};
}

export function Footer({
  dataset,
  sort = null,
  children,
}: {
  dataset: string;
  sort?: Sort | null;
  children?: ReactNode;
}): ReactNode {
  const t = useTranslations("data");
  return (
    <div className="flex flex-wrap items-center gap-x-1 border-t border-line px-2 py-1 text-xs text-muted">
      {["CSV", "XLSX"].map((format) => (
        <a
          key={format}
          download
          href={`/api/v1/datasets/${dataset}/download?${new URLSearchParams({ format: format.toLowerCase(), ...orderOf(sort) })}`}
          aria-label={t("download", { format })}
          data-look="quiet"
          className="button text-xs"
        >
          <Download className="size-3.5!" />
          {format}
        </a>
      ))}
      <div className="ml-auto flex items-center">{children}</div>
    </div>
  );
}

/** Starts with the rows that came with the result. Other pages, and any other order, come from the server. */
export function PagedTable({
  dataset,
  title,
  columns,
  row_count: total,
  sample,
  pageSize,
}: Props): ReactNode {
  const t = useTranslations("data");
  const [{ sort, start }, setPlace] = useState<{ sort: Sort | null; start: number }>({
    sort: null,
    start: 0,
  });
  const size = total <= pageSize * 1.5 ? total : pageSize;
  const end = Math.min(start + size, total);
  const query = new URLSearchParams({ ...orderOf(sort), cursor: String(start), limit: String(size) });
  const isAtHand = total === 0 || (!sort && end <= sample.length);
  const { result, isLoading } = useAnswer<DatasetPage>(isAtHand ? null : `datasets/${dataset}?${query}`);
  const rows = isAtHand ? sample.slice(start, end) : (result?.data?.rows ?? sample.slice(0, size));
  const turn = (pages: number) => setPlace({ sort, start: start + pages * size });
  return (
    <>
      <div aria-busy={isLoading} className="border-t border-line">
        {result?.error && !isLoading ? (
          <div className="p-3">
            <ErrorNotice error={result.error} />
          </div>
        ) : (
          <DataTable
            label={title}
            {...{ columns, rows, sort }}
            onSort={(next) => setPlace({ sort: next, start: 0 })}
          />
        )}
        {total === 0 && (
          <p className="border-t border-line px-4 py-2.5 text-[13px] text-muted">{t("noRows")}</p>
        )}
      </div>
      <Footer {...{ dataset, sort }}>
        {size < total && (
          <>
            <span role="status" className="px-1 tabular-nums">
              {t("range", { from: start + 1, to: end, total })}
            </span>
            <IconButton
              icon={ChevronLeft}
              label={t("previous")}
              disabled={start === 0}
              onClick={() => turn(-1)}
            />
            <IconButton
              icon={ChevronRight}
              label={t("next")}
              disabled={end === total}
              onClick={() => turn(1)}
            />
          </>
        )}
      </Footer>
    </>
  );
}
