import Papa from "papaparse";

/** Without the byte order mark Excel misreads Chinese. */
export const CSV_START = "\uFEFF";

/** Rows as CSV lines. A cell that a spreadsheet would run as a formula gets an apostrophe, and so stays text. A negative number is no formula. */
export function csvLines(rows: unknown[][]): string {
  return `${Papa.unparse(rows, { escapeFormulae: /^(?!-\d+(?:\.\d+)?$)[=+\-@\t\r]/ })}\r\n`;
}
