// LibreOffice's own formats: ODT, ODS and ODP.
import { Outline, type Reading } from "./outline";
import { Unreadable } from "./problems";
import { prefixed, readXml, skipping } from "./xml";
import type { Zip } from "./zip";

/** What tracked changes took out, and the descriptions and bytes of pictures. */
const LEFT_OUT = ["tracked-changes", "title", "desc", "binary-data", "note-citation"];
const MARKS: Record<string, string> = { s: " ", tab: "\t", "line-break": "\n" };

export async function readOpenDocument(zip: Zip): Promise<Reading> {
  await readXml(zip, "META-INF/manifest.xml", {
    open(name) {
      if (name === "encryption-data") throw new Unreadable("password");
    },
  });

  const outline = new Outline();
  /** A frame or a note puts paragraphs inside a paragraph. */
  const open: { text: string; level: number }[] = [];
  const cells: { repeats: number; text: string }[] = [];
  let [isSpreadsheet, slides] = [false, 0];
  const add = (text: string) => open.length > 0 && (open.at(-1)!.text += text);
  await readXml(
    zip,
    "content.xml",
    skipping(LEFT_OUT, {
      open(name, attributes) {
        if (name === "p") open.push({ text: "", level: 0 });
        else if (name === "h")
          open.push({ text: "", level: Number(prefixed(attributes, "outline-level")) || 1 });
        else if (Object.hasOwn(MARKS, name)) add(MARKS[name]!);
        else if (name === "table-row") outline.startRow();
        else if (name.endsWith("table-cell"))
          cells.push({ repeats: Number(prefixed(attributes, "number-columns-repeated") ?? 1), text: "" });
        else if (name === "spreadsheet") isSpreadsheet = true;
        else if (name === "page") outline.startPart(`slide:${++slides}`);
        else if (name === "table" && isSpreadsheet)
          outline.startPart(`sheet:${prefixed(attributes, "name")}`);
      },
      text: add,
      close(name) {
        if (name === "p" || name === "h") {
          const { text, level } = open.pop()!;
          outline.paragraph(text, level);
          if (cells.length > 0) cells.at(-1)!.text = text;
        } else if (name.endsWith("table-cell")) {
          // Equal neighbours are saved once. The blank ones at a row's end run to the sheet's edge.
          const { repeats, text } = cells.pop()!;
          for (let count = 1; count < Math.min(repeats, 100); count++) {
            outline.endCell();
            outline.write(text);
          }
          outline.endCell();
        } else if (name === "table-row") outline.endRow();
        else if (name === "table") outline.endTable();
      },
    }),
  );
  return outline;
}
