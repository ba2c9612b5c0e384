// The one rendering of a report. The preview, the HTML file and the Word file are all made from these blocks.
import type { Locale } from "@/lib/platform/i18n";
import type { Chart, ColumnInfo } from "../../data/shapes";
import { type FrozenTable, printable, type Report, type Section } from "../report";
import { bylineOf, type Grid, gridOf, smallPrintOf } from "../wording";
import { escape, markdownToHtml } from "./markdown";

/** HTML, or a chart, which each form draws in its own way. */
export type Block = string | Chart;

/** More columns than this fit a page only in smaller type. */
const ROOMY_COLUMNS = 7;

/** Between the margins of an A4 page, in pixels. */
export const TEXT_WIDTH = 640;

const classOf = ({ type, is_label }: ColumnInfo) => (type === "number" && !is_label ? "amount" : type);

/** For Word, which would make all columns equally wide. A browser works out better widths by itself. */
function widthsHtml({ head, rows, totals = [] }: Grid): string {
  const lengthOf = (cell = "") => cell.length + (cell.match(/[^\0-\u2e7f]/g)?.length ?? 0);
  const needs = head.map((name, index) => {
    const cells = [...name.split(" "), ...rows.map((row) => row[index]), index > 0 ? totals[index] : ""];
    return (
      3 + Math.min(head.length > ROOMY_COLUMNS ? 14 : 45, Math.max(...cells.map((cell) => lengthOf(cell))))
    );
  });
  const all = needs.reduce((sum, need) => sum + need);
  return `<colgroup>${needs.map((need) => `<col width="${Math.round((TEXT_WIDTH * need) / all)}">`).join("")}</colgroup>`;
}

function tableHtml(table: FrozenTable, locale: Locale): string {
  const grid = gridOf(table, locale);
  const { head, rows, totals } = grid;
  const cellsOf = (cells: string[], tag = "td", attributes = "") =>
    cells.map(
      (cell, index) =>
        `<${tag}${attributes} class="${classOf(table.columns[index]!)}">${escape(cell)}</${tag}>`,
    );
  const line = (cells: string[]) => `<tr>${cells.join("")}</tr>`;
  const span = table.totals?.findIndex(Boolean) ?? 0;
  const lastLine =
    totals &&
    (span > 0
      ? [`<td colspan="${span}">${escape(totals[0]!)}</td>`, ...cellsOf(totals).slice(span)]
      : cellsOf(totals));
  return [
    `<div class="wide" tabindex="0"><table${head.length > ROOMY_COLUMNS ? ' class="dense"' : ""}>`,
    widthsHtml(grid),
    `<thead>${line(cellsOf(head, "th", ' scope="col"'))}</thead>`,
    `<tbody>${rows.map((cells) => line(cellsOf(cells))).join("\n")}</tbody>`,
    // Not a tfoot, which print would repeat on every page as if it summed that page.
    lastLine ? `<tbody class="totals">${line(lastLine)}</tbody>` : "",
    "</table></div>",
  ].join("");
}

function sectionBlocks(section: Section, locale: Locale): (Block | undefined)[] {
  const { heading, text, chart, table } = section;
  return [
    heading && `<h2>${escape(heading)}</h2>`,
    // An entity can spell a control character.
    text && printable(markdownToHtml(text, heading ? 3 : 2)),
    chart,
    table?.rows.length ? tableHtml(table, locale) : undefined,
    ...smallPrintOf(section, locale).map((line) => `<p class="note">${escape(line)}</p>`),
  ];
}

export function blocksOf(report: Report): Block[] {
  return [
    `<h1>${escape(report.title)}</h1><p class="byline">${escape(bylineOf(report))}</p>`,
    ...report.sections
      .flatMap((section) => sectionBlocks(section, report.locale))
      .flatMap((block) => block || []),
  ];
}
