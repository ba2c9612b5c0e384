// The one rendering of a report. The preview, the HTML file and the Word file are all made from these blocks.
import type { Locale } from "@/lib/platform/i18n";
import type { Chart, ColumnInfo } from "../../data/shapes";
import { type FrozenTable, printable, type Report, type Section } from "../report";
import { bylineOf, gridOf, smallPrintOf } from "../wording";
import { escape, markdownToHtml } from "./markdown";

/** HTML, or a chart, which each form draws in its own way. */
export type Block = string | Chart;

/** More columns than this fit a page only in smaller type. */
const ROOMY_COLUMNS = 7;

const classOf = ({ type, is_label }: ColumnInfo) => (type === "number" && !is_label ? "amount" : type);

function tableHtml(table: FrozenTable, locale: Locale): string {
  const { head, rows, totals } = gridOf(table, locale);
  const line = (cells: string[], tag = "td", attributes = "") =>
    `<tr>${cells.map((cell, index) => `<${tag}${attributes} class="${classOf(table.columns[index]!)}">${escape(cell)}</${tag}>`).join("")}</tr>`;
  return [
    `<div class="wide" tabindex="0"><table${head.length > ROOMY_COLUMNS ? ' class="dense"' : ""}>`,
    `<thead>${line(head, "th", ' scope="col"')}</thead>`,
    `<tbody>${rows.map((cells) => line(cells)).join("\n")}</tbody>`,
    // Not a tfoot, which print would repeat on every page as if it summed that page.
    totals ? `<tbody class="totals">${line(totals)}</tbody>` : "",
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
