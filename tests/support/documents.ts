// The smallest PDF and Office files that say what a test needs.
import { strToU8, zipSync } from "fflate";

type Parts = Record<string, string>;

export function zipOf(parts: Parts): Buffer {
  const entries = Object.entries(parts).map(([name, text]) => [name, strToU8(text)] as const);
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}

/** Each link is a kind and a target. Their ids are r0, r1 and so on. */
export function links(...targets: [kind: string, target: string][]): string {
  const tags = targets.map(
    ([kind, target], index) => `<Relationship Id="r${index}" Type="http://x/${kind}" Target="${target}"/>`,
  );
  return `<Relationships>${tags.join("")}</Relationships>`;
}

export function officeFile(main: string, parts: Parts): Buffer {
  return zipOf({ "_rels/.rels": links(["officeDocument", main]), ...parts });
}

/** A page is what it draws. /F1 is Helvetica, and /F2 a Chinese font that is not embedded. */
export function pdfOf(pages: (string | Buffer)[], trailer = ""): Buffer {
  const chinese = `<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[
    <</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/FontDescriptor<</FontName/STSong-Light/Flags 6>>
    /CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]>>`;
  const fonts = `<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>/F2 ${chinese}>>`;
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, index) => `${3 + 2 * index} 0 R`).join(" ")}]>>`,
    ...pages.flatMap((page, index) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font${fonts}>>/Contents ${4 + 2 * index} 0 R>>`,
      `<</Length ${page.length}${typeof page === "string" ? "" : "/Filter/FlateDecode"}>>stream\n${page.toString("latin1")}\nendstream`,
    ]),
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("");
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R${trailer}>>\n%%EOF`, "latin1");
}

export const pdfLine = (text: string): string => `BT /F1 12 Tf 50 700 Td (${text}) Tj ET`;

export function pdfChineseLine(text: string): string {
  return `BT /F2 12 Tf 50 700 Td <${Buffer.from(text, "utf16le").swap16().toString("hex")}> Tj ET`;
}

/** Only the mark of Office's old container, and the names of its streams. */
export function compoundFile(stream: string): Buffer {
  const names = Buffer.from(`Root Entry\0${stream}\0`, "utf16le");
  return Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex"), Buffer.alloc(504), names]);
}
