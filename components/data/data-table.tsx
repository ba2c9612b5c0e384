"use client";

import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { formatCell } from "@/lib/office/data/format-cell";
import type { ColumnInfo, Row } from "@/lib/office/data/shapes";

export interface Sort {
  column: string;
  isDescending: boolean;
}

interface Props {
  label: string;
  columns: ColumnInfo[];
  rows: Row[];
  /** Set if each row has a unit of its own, so that its cents say nothing about the other rows. */
  hasMixedRows?: boolean;
  sort?: Sort | null;
  /** Makes the headings buttons. A third click on one gives null, for the original order. */
  onSort?: (sort: Sort | null) => void;
}

const isAmount = ({ type, is_label }: ColumnInfo) => type === "number" && !is_label;

/** Amounts start with the largest, and all else from A. */
function nextSort(column: ColumnInfo, sort: Sort | undefined): Sort | null {
  if (!sort) return { column: column.name, isDescending: isAmount(column) };
  return sort.isDescending === isAmount(column) ? { ...sort, isDescending: !sort.isDescending } : null;
}

function Heading({
  column,
  sort,
  onSort,
}: { column: ColumnInfo } & Pick<Props, "sort" | "onSort">): ReactNode {
  const own = sort?.column === column.name ? sort : undefined;
  const Arrow = own?.isDescending ? ArrowDown : ArrowUp;
  const layout = `flex w-full items-center gap-1 py-2 ${isAmount(column) ? "flex-row-reverse" : ""}`;
  return (
    <th
      scope="col"
      aria-sort={own && (own.isDescending ? "descending" : "ascending")}
      className="px-3 font-medium whitespace-nowrap first:pl-4 last:pr-4"
    >
      {onSort ? (
        <button
          type="button"
          className={`${layout} cursor-pointer hover:text-ink focus-visible:-outline-offset-2 ${own ? "text-ink" : ""}`}
          onClick={() => onSort(nextSort(column, own))}
        >
          {column.name}
          <Arrow className={`size-3! ${own ? "" : "invisible"}`} />
        </button>
      ) : (
        <span className={layout}>{column.name}</span>
      )}
    </th>
  );
}

/** Draws the rows that it is given, and scrolls sideways if they are wide. */
export function DataTable({ label, columns, rows, hasMixedRows, sort, onSort }: Props): ReactNode {
  const withCents = columns.filter(
    ({ name }) => !hasMixedRows && rows.some((row) => row[name]?.includes(".")),
  );
  return (
    <div
      role="group"
      aria-label={label}
      tabIndex={0}
      className="overflow-x-auto focus-visible:-outline-offset-2"
    >
      <table className="w-full text-[13px]">
        <thead className="text-xs text-muted">
          <tr>
            {columns.map((column) => (
              <Heading key={column.name} {...{ column, sort, onSort }} />
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index} className="border-t border-line">
              {columns.map((column) => {
                const text = formatCell(row[column.name], column, withCents.includes(column));
                return (
                  <td
                    key={column.name}
                    title={text.length > 30 ? text : undefined}
                    className={`h-8 max-w-72 truncate px-3 tabular-nums first:pl-4 last:pr-4 ${isAmount(column) ? "text-right" : ""}`}
                  >
                    {text}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
