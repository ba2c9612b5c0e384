// An XLSX file's cells, row by row. For a job in the worker.
import { linksOf, mainPart, openPackage, partOfKind } from "./office-package";
import { Unreadable } from "./problems";
import { type Cell, dateCell, numberCell, type NumberStyle, numberStyle } from "./sheet-cells";
import { type Attributes, prefixed, readXml, streamXml, type XmlHandlers } from "./xml";
import type { Zip } from "./zip";

export type { Cell };

export interface Row {
  /** As the spreadsheet shows it, from 1. */
  number: number;
  hidden: boolean;
  /** By column, from A. A blank cell is a hole. */
  cells: (Cell | undefined)[];
}

export interface Sheet {
  name: string;
  hidden: boolean;
  /** Blank rows are left out. */
  rows(): AsyncGenerator<Row>;
}

interface Workbook {
  strings: string[];
  styles: NumberStyle[];
  countsFrom1904: boolean;
}

const MOST_COLUMNS = 16_384;

const isOn = (flag: string | undefined) => flag === "1" || flag === "true";

/** Excel writes a character that XML cannot hold as _x000D_. */
function unescape(text: string): string {
  if (!text.includes("_x")) return text;
  return text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

/** Gathers the text in <t> and <v>, but not that of a reading aid (<rPh>). */
class ValueText {
  #text = "";
  #inValue = false;
  #inAid = false;

  mark(name: string, isOpen: boolean): void {
    if (name === "t" || name === "v") this.#inValue = isOpen;
    else if (name === "rPh") this.#inAid = isOpen;
  }

  add(text: string): void {
    if (this.#inValue && !this.#inAid) this.#text += text;
  }

  take(): string {
    const text = unescape(this.#text);
    this.#text = "";
    return text;
  }
}

async function readStrings(zip: Zip, part: string): Promise<string[]> {
  const strings: string[] = [];
  const value = new ValueText();
  await readXml(zip, part, {
    open: (name) => value.mark(name, true),
    text: (text) => value.add(text),
    close: (name) => (name === "si" ? strings.push(value.take()) : value.mark(name, false)),
  });
  return strings;
}

async function readStyles(zip: Zip, part: string): Promise<NumberStyle[]> {
  const codes = new Map<string | undefined, string | undefined>();
  const styles: NumberStyle[] = [];
  let list = "";
  await readXml(zip, part, {
    open(name, { numFmtId: id, formatCode }) {
      if (name === "numFmts" || name === "cellXfs") list = name;
      else if (list === "numFmts") codes.set(id, formatCode);
      else if (list === "cellXfs" && name === "xf") styles.push(numberStyle(Number(id), codes.get(id)));
    },
    close(name) {
      if (name === list) list = "";
    },
  });
  return styles;
}

function toCell({ t: type, s: style }: Attributes, saved: string, workbook: Workbook): Cell | undefined {
  if (!saved.trim()) return undefined;
  switch (type) {
    case "s": {
      const text = workbook.strings[Number(saved)];
      if (text === undefined) throw new Unreadable("damaged");
      return text.trim() ? { kind: "text", text } : undefined;
    }
    case "str":
    case "inlineStr":
      return { kind: "text", text: saved };
    case "b":
      return { kind: "boolean", text: isOn(saved) ? "TRUE" : "FALSE" };
    case "e":
      return { kind: "error", text: saved };
    case "d":
      return dateCell(saved);
    default:
      return numberCell(
        saved.trim(),
        workbook.styles[Number(style ?? 0)] ?? "plain",
        workbook.countsFrom1904,
      );
  }
}

/** Of "AB12", from 0. */
function columnOf(reference: string): number {
  let column = 0;
  for (let index = 0; reference.charCodeAt(index) > 64; index++)
    column = column * 26 + (reference.charCodeAt(index) & 31);
  return column - 1;
}

function readRows(zip: Zip, part: string, workbook: Workbook): AsyncGenerator<Row> {
  const rows: Row[] = [];
  const value = new ValueText();
  let row: Row = { number: 0, hidden: false, cells: [] };
  let [column, inFormula, hasValue] = [-1, false, false];
  let cell: Attributes = {};
  let formula: string | undefined;

  function endCell() {
    if (column < 0 || column >= MOST_COLUMNS) throw new Unreadable("damaged");
    const found = toCell(cell, value.take(), workbook);
    // A formula whose result is "" is a blank.
    const isUncomputed = formula !== undefined && !(hasValue && cell.t === "str");
    if (found) row.cells[column] = formula === undefined ? found : { ...found, formula };
    else if (isUncomputed) row.cells[column] = { kind: "uncomputed", text: "", formula };
  }

  const handlers: XmlHandlers = {
    open(name, attributes) {
      if (name === "c") {
        column = attributes.r ? columnOf(attributes.r) : column + 1;
        cell = attributes;
        formula = undefined;
        hasValue = false;
        value.take();
      } else if (name === "row") {
        row = { number: Number(attributes.r) || row.number + 1, hidden: isOn(attributes.hidden), cells: [] };
        column = -1;
      } else if (name === "f") [inFormula, formula] = [true, ""];
      else if (name === "v") hasValue = true;
      value.mark(name, true);
    },
    text: (text) => (inFormula ? (formula += text) : value.add(text)),
    close(name) {
      if (name === "c") endCell();
      else if (name === "f") inFormula = false;
      else if (name === "row" && row.cells.length > 0) rows.push(row);
      else value.mark(name, false);
    },
  };
  return streamXml(zip, part, handlers, rows);
}

export async function sheetsOf(zip: Zip, main: string): Promise<Sheet[]> {
  const links = await linksOf(zip, main);
  const [strings, styles] = [partOfKind(links, "sharedStrings"), partOfKind(links, "styles")];
  const workbook: Workbook = {
    strings: strings && zip.has(strings) ? await readStrings(zip, strings) : [],
    styles: styles && zip.has(styles) ? await readStyles(zip, styles) : [],
    countsFrom1904: false,
  };
  const sheets: Sheet[] = [];
  await readXml(zip, main, {
    open(name, attributes) {
      if (name === "workbookPr" && isOn(attributes.date1904)) workbook.countsFrom1904 = true;
      const link = name === "sheet" && links.find(({ id }) => id === prefixed(attributes, "id"));
      if (!link || link.kind !== "worksheet") return;
      sheets.push({
        name: unescape(attributes.name ?? ""),
        hidden: (attributes.state ?? "visible") !== "visible",
        rows: () => readRows(zip, link.part, workbook),
      });
    },
  });
  if (sheets.length === 0) throw new Unreadable("damaged");
  return sheets;
}

/** The sheets in their order. A file that is locked, in the old format, damaged or past a limit throws an AppError. */
export async function readSheets(bytes: Buffer): Promise<Sheet[]> {
  const zip = await openPackage(bytes);
  const main = await mainPart(zip);
  if (!main?.endsWith(".xml")) throw new Unreadable("unsupported");
  return sheetsOf(zip, main);
}
