import { strToU8, zipSync } from "fflate";

/** A string that starts with "=" is a formula saved without its result. */
type Cell =
  string | number | null | { day: number } | { percent: number } | { formula: string; result: number };

const LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

function cellXml(cell: Cell): string {
  if (cell === null) return "<c/>";
  if (typeof cell === "number") return `<c><v>${cell}</v></c>`;
  if (typeof cell === "string")
    return cell.startsWith("=")
      ? `<c><f>${cell.slice(1)}</f></c>`
      : `<c t="inlineStr"><is><t>${cell}</t></is></c>`;
  if ("formula" in cell) return `<c><f>${cell.formula}</f><v>${cell.result}</v></c>`;
  return "day" in cell ? `<c s="1"><v>${cell.day}</v></c>` : `<c s="2"><v>${cell.percent}</v></c>`;
}

export function workbook(sheets: Record<string, Cell[][]>): Uint8Array {
  const link = (id: string, kind: string) =>
    `<Relationship Id="${id}" Type="${LINK}/${kind}" Target="${id}.xml"/>`;
  const names = Object.keys(sheets);
  const parts: Record<string, string> = {
    "_rels/.rels": `<Relationships>${link("xl/workbook", "officeDocument")}</Relationships>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${link("styles", "styles")}${names.map((_, index) => link(`s${index}`, "worksheet")).join("")}</Relationships>`,
    "xl/workbook.xml": `<workbook xmlns:r="${LINK}"><sheets>${names.map((name, index) => `<sheet name="${name}" r:id="s${index}"/>`).join("")}</sheets></workbook>`,
    "xl/styles.xml":
      '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="9"/></cellXfs></styleSheet>',
  };
  Object.values(sheets).forEach((rows, index) => {
    const xml = rows.map((cells) => `<row>${cells.map(cellXml).join("")}</row>`).join("");
    parts[`xl/s${index}.xml`] = `<worksheet><sheetData>${xml}</sheetData></worksheet>`;
  });
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
