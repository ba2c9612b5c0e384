// A table as a workbook of one sheet. Text is written as text, so no cell can be a formula.
import { Zip, ZipDeflate } from "fflate";
import { DAY_MS } from "@/lib/platform/dates/recurrence";
import { cut } from "@/lib/platform/validate";
import type { Pace } from "./pace";
import { SERIAL_OF_EPOCH } from "./reading/dates";
import { type Cell, cellAt, type Column, type Table } from "./table";

const CELLS_AT_ONCE = 4000;
const LONGEST_TEXT = 32_767;
const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const LINK = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";
export const XLSX_TYPE: string = `${TYPE}.sheet`;

/** Places in the list of cell formats below. */
const STYLE = { heading: 1, day: 2, moment: 3, percent: 4 };

const links = (...targets: [kind: string, path: string][]) =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${targets
    .map(
      ([kind, path], index) => `<Relationship Id="r${index + 1}" Type="${LINK}/${kind}" Target="${path}"/>`,
    )
    .join("")}</Relationships>`;

const FIXED_PARTS = {
  "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types">
    <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
    <Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>
    <Override PartName="/xl/worksheets/sheet1.xml" ContentType="${TYPE}.worksheet+xml"/>
    <Override PartName="/xl/styles.xml" ContentType="${TYPE}.styles+xml"/></Types>`,
  "_rels/.rels": links(["officeDocument", "xl/workbook.xml"]),
  "xl/_rels/workbook.xml.rels": links(["worksheet", "worksheets/sheet1.xml"], ["styles", "styles.xml"]),
  "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${LINK}"><sheets><sheet name="Sheet1" sheetId="1" r:id="r1"/></sheets></workbook>`,
  "xl/styles.xml": `<styleSheet ${MAIN}>
    <numFmts count="2"><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/><numFmt numFmtId="165" formatCode="yyyy-mm-dd hh:mm"/></numFmts>
    <fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
    <fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
    <borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>
    <cellXfs count="5"><xf/><xf fontId="1" applyFont="1"/>${[164, 165, 10].map((id) => `<xf numFmtId="${id}" applyNumberFormat="1"/>`).join("")}</cellXfs>
    <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`,
};

function textCell(text: string, style = 0): string {
  const escaped = cut(text, LONGEST_TEXT)
    .replace(/[^\P{Cc}\t\n]|[\uFFFE\uFFFF]/gu, "")
    .replace(/_(?=x[\da-f]{4}_)/gi, "_x005F_")
    .replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return `<c t="inlineStr" s="${style}"><is><t xml:space="preserve">${escaped}</t></is></c>`;
}

function cellXml(cell: Cell, { type, unit }: Column): string {
  if (cell === null) return "<c/>";
  // A spreadsheet keeps 15 digits, and would change a longer whole number.
  if (type === "number" && !/^-?\d{16}/.test(cell))
    return `<c s="${unit === "%" ? STYLE.percent : 0}"><v>${cell}</v></c>`;
  if (type !== "date" || cell.length < 10 || cell < "1900-03") return textCell(cell);
  const hasTime = cell.length > 10;
  const serial = Date.parse(hasTime ? `${cell}Z` : cell) / DAY_MS + SERIAL_OF_EPOCH;
  return `<c s="${hasTime ? STYLE.moment : STYLE.day}"><v>${serial}</v></c>`;
}

function widthOf(column: Column): number {
  const texts = [
    column.name,
    ...Array.from(column.codes.subarray(0, 100), (code) => column.values[code] ?? ""),
  ];
  return Math.min(50, 3 + Math.max(...texts.map((text) => text.replace(/[\u2e80-\uffff]/g, "..").length)));
}

function* sheetXml({ columns, rowCount }: Table): Generator<string> {
  const widths = columns.map(
    (column, index) =>
      `<col min="${index + 1}" max="${index + 1}" width="${widthOf(column)}" customWidth="1"/>`,
  );
  const frozen =
    '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';
  let xml = `<worksheet ${MAIN}>${frozen}<cols>${widths.join("")}</cols><sheetData>`;
  xml += `<row r="1">${columns.map(({ name }) => textCell(name, STYLE.heading)).join("")}</row>`;
  for (let row = 0; row < rowCount; row++) {
    xml += `<row r="${row + 2}">${columns.map((column) => cellXml(cellAt(column, row), column)).join("")}</row>`;
    if (row % Math.ceil(CELLS_AT_ONCE / columns.length) > 0) continue;
    yield xml;
    xml = "";
  }
  yield `${xml}</sheetData></worksheet>`;
}

export async function* writeXlsx(table: Table, pace: Pace): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  const parts = Object.entries(FIXED_PARTS).map(([name, xml]): [string, Iterable<string>] => [name, [xml]]);
  for (const [name, pieces] of [...parts, ["xl/worksheets/sheet1.xml", sheetXml(table)] as const]) {
    const part = new ZipDeflate(name, { level: 1 });
    zip.add(part);
    part.push(Buffer.from('<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'));
    for (const piece of pieces) {
      part.push(Buffer.from(piece));
      yield* ready.splice(0);
      await pace.breathe();
    }
    part.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}
