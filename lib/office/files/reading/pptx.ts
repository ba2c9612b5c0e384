import { linksOf } from "./office-package";
import { Outline, type Reading } from "./outline";
import { prefixed, readXml, skipping } from "./xml";
import type { Zip } from "./zip";

/** Placeholders that repeat on every slide. */
const FURNITURE = ["sldNum", "dt", "ftr", "hdr"];
/** A slide's parts that hold text, in the order in which they are read. */
const WITH_TEXT = ["diagramData", "chart", "notesSlide"];

function writePart(outline: Outline, zip: Zip, part: string): Promise<void> {
  let [text, placeholder, inText] = ["", "", false];
  return readXml(
    zip,
    part,
    skipping(["Fallback"], {
      open(name, { type = "" }) {
        // A chart keeps its labels and numbers in <v>, a series to a row.
        inText = name === "t" || name === "v";
        if (name === "ph") placeholder = type;
        else if (name === "br") text += "\n";
        else if (name === "tr" || name === "cat" || name === "val") outline.startRow();
      },
      text: (words) => inText && (text += words),
      close(name) {
        inText = false;
        if (name === "p" || name === "v") {
          if (!FURNITURE.includes(placeholder))
            outline.paragraph(text, /^(ctrT|t)itle$/.test(placeholder) ? 1 : 0);
          text = "";
        }
        if (name === "sp" || name === "pic" || name === "graphicFrame") placeholder = "";
        else if (name === "tc" || name === "v") outline.endCell();
        else if (name === "tr" || name === "cat" || name === "val") outline.endRow();
        else if (name === "tbl") outline.endTable();
      },
    }),
  );
}

export async function readPptx(zip: Zip, main: string): Promise<Reading> {
  const parts = new Map((await linksOf(zip, main)).map(({ id, part }) => [id, part]));
  // The parts' names keep the order in which slides were made, and this list the order in which they are shown.
  const slides: string[] = [];
  await readXml(zip, main, {
    open(name, attributes) {
      const part = name === "sldId" && parts.get(prefixed(attributes, "id") ?? "");
      if (part) slides.push(part);
    },
  });

  const outline = new Outline();
  let title: string | undefined;
  for (const [index, slide] of slides.entries()) {
    outline.startPart(`slide:${index + 1}`);
    await writePart(outline, zip, slide);
    if (index === 0) title = outline.title;
    const links = await linksOf(zip, slide);
    for (const { part } of WITH_TEXT.flatMap((wanted) => links.filter(({ kind }) => kind === wanted)))
      if (zip.has(part)) await writePart(outline, zip, part);
  }
  return { title, sections: outline.sections };
}
