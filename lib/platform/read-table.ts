import Papa from "papaparse";
import { invalid } from "./errors";
import type { Text } from "./i18n";

const SEPARATORS = [",", ";", "\t", "|"];
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*$/im;
const CODE_FENCE = /^```\w*[ \t]*$/gm;
const HEADER_WITHIN_ROWS = 30;
const MOST_BROKEN_QUOTES = 50;

const BROKEN_QUOTE: Text = {
  en: "A quotation mark is not closed. Close it, or double it if it is part of the text.",
  zh: "引号没有闭合。请补上引号；如果它是文字的一部分，请连写两个。",
};
const EXTRA_CELLS: Text = {
  en: "It has more cells than the header. Put quotation marks around text that holds the separator.",
  zh: "单元格比表头多。含有分隔符的文字请加上引号。",
};

export interface TableRow {
  /** Where it starts in the file, counted from 1. */
  line: number;
  /** Trimmed, and as many as the header has. */
  cells: string[];
  /** Why its cells cannot be trusted. */
  problem?: Text;
}

export interface Table<Column> {
  /** As the file spells it. */
  header: string[];
  /** What each heading means. Several may mean the same. */
  columns: (Column | undefined)[];
  /** Blank rows are left out. */
  rows: TableRow[];
}

/** "E-mail Address", "email_address" and "EmailAddress" are all `emailaddress`. */
function plainHeading(heading: string): string {
  return heading
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** Also takes off the apostrophe with which `csvLines` keeps a formula as text. */
function tidy(cell: string): string {
  return (cell.startsWith("'") ? cell.replace(/^'(?=[=+\-@\t\r])/, "") : cell).trim();
}

/** Papa reads a quotation mark that follows a space as text. */
function closeUpQuotes(text: string, separator: string): string {
  const code = `\\u${separator.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(new RegExp(`(^|${code}) *("[^"]*(?:""[^"]*)*")`, "gm"), "$1$2");
}

/**
 * Hands over each row that is not blank, until `take` returns false. A broken quotation mark would swallow the rows
 * below it, so reading starts again on the next line. Returns how many were met; past 50 it gives up.
 */
export function eachRow(text: string, delimiter: string, take: (row: TableRow) => boolean): number {
  let [rest, line, broken] = [closeUpQuotes(text, delimiter), 1, 0];
  while (rest) {
    const source = rest;
    let start = 0;
    rest = "";
    Papa.parse<string[]>(source, {
      delimiter,
      newline: "\n",
      fastMode: false,
      step({ data, errors, meta }, parser) {
        const isBroken = errors.length > 0;
        const end = isBroken ? source.indexOf("\n", start) + 1 || source.length : meta.cursor;
        const cells = data.map(tidy);
        const wantsMore = isBroken
          ? take({ line, cells: [], problem: BROKEN_QUOTE })
          : !cells.some(Boolean) || take({ line, cells });
        for (; start < end; line++) start = source.indexOf("\n", start) + 1 || end;
        if (!wantsMore) return parser.abort();
        if (!isBroken) return;
        broken += errors.length;
        if (broken <= MOST_BROKEN_QUOTES) rest = source.slice(end);
        parser.abort();
      },
    });
  }
  return broken;
}

/** The text with one kind of line end and no code fence, and the separators that it may have. */
export function openCsv(text: string): { plain: string; opening: string; separators: string[] } {
  const plain = text
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .replace(CODE_FENCE, "");
  const opening = plain.slice(0, 100_000);
  const stated = SEPARATOR_LINE.exec(opening.split("\n", 1)[0]!)?.[1];
  return { plain, opening, separators: stated ? [stated] : SEPARATORS };
}

function readRows(text: string, delimiter: string, most: number): TableRow[] {
  const rows: TableRow[] = [];
  const broken = eachRow(text, delimiter, (row) => rows.push(row) < most);
  if (broken <= MOST_BROKEN_QUOTES || most === HEADER_WITHIN_ROWS) return rows;
  const first = rows.find(({ problem }) => problem)!.line;
  throw invalid(undefined, {
    en: `Too many quotation marks are not closed, the first on line ${first}. Nothing was imported. Save the file again as CSV.`,
    zh: `未闭合的引号过多，第一处在第 ${first} 行。未导入任何内容，请重新另存为 CSV。`,
  });
}

/**
 * Reads CSV as people save it. The separator and the header are those that give the most known columns, so titles and
 * blank rows above the table are passed over. `columnOf` gets a heading in lower case, with only its letters and digits.
 * Null if no heading is known. It stops soon after `mostRows`, so that a caller can refuse a longer file quickly.
 */
export function readTable<Column>(
  text: string,
  columnOf: (heading: string) => Column | undefined,
  mostRows = Infinity,
): Table<Column> | null {
  const { plain, opening, separators } = openCsv(text);
  const [best] = separators
    .flatMap((separator) =>
      readRows(opening, separator, HEADER_WITHIN_ROWS).map(({ line, cells: header }) => {
        const columns = header.map((heading) => columnOf(plainHeading(heading)));
        const known = new Set(columns.filter((column) => column !== undefined)).size;
        return { separator, line, header, columns, known };
      }),
    )
    .sort((a, b) => b.known - a.known || a.line - b.line || b.header.length - a.header.length);
  if (!best?.known) return null;

  const { separator, line, header, columns } = best;
  const rows = readRows(plain, separator, HEADER_WITHIN_ROWS + mostRows + 1)
    .filter((row) => row.line > line)
    .map((row) => ({
      ...row,
      cells: header.map((_, index) => row.cells[index] ?? ""),
      ...(row.cells.slice(header.length).some(Boolean) && { problem: EXTRA_CELLS }),
    }));
  return { header, columns, rows };
}
