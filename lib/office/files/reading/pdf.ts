import { join } from "node:path";
import { getDocumentProxy, getResolvedPDFJS } from "unpdf";
import { PACKAGE_ROOT } from "@/lib/platform/package-root";
import { withoutRadicals } from "@/lib/platform/radicals";
import { Outline, type Reading } from "./outline";
import { type Problem, Unreadable } from "./problems";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

/** Without these, Chinese in a font that is not embedded comes out empty. The build copies them here. */
const CHARACTER_MAPS = `${join(PACKAGE_ROOT, "dist/cmaps")}/`;

const PAGES_LOOKED_AT = 3;
/** A blank page may have a background and a frame. Letters drawn as outlines take many more. */
const MOST_BLANK_SHAPES = 10;
/** A packed stream that ends in the checksum of no bytes. */
const PACKED_NOTHING = /\0\0\0\x01\s*endstream/;

/** Puts together what the layout took apart: words at the ends of lines, and Chinese set with wide spacing. */
function mend(laidOut: string): string {
  const text = withoutRadicals(laidOut).replaceAll("\0", "");
  return text
    .replace(/(\p{L}{1,30})-\n(\p{Ll}{1,30})/gu, (_, start: string, end: string) =>
      text.includes(`${start}-${end}`) ? `${start}-${end}` : start + end,
    )
    .replace(/\n(?<=.{24}\p{sc=Han}\n)(?=\p{sc=Han})/gu, "")
    .replace(/(?<!\p{sc=Han})(?:\p{sc=Han} ){2,}\p{sc=Han}/gu, (spaced) => spaced.replaceAll(" ", ""));
}

async function readPage(pdf: Pdf, number: number): Promise<string> {
  const page = await pdf.getPage(number);
  const { items } = await page.getTextContent();
  const text = items.map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : "")).join("");
  // What was typed into a form is not part of the page's text.
  const answers = (await page.getAnnotations())
    .filter(({ fieldType, fieldValue }) => fieldType !== "Btn" && fieldValue?.length)
    .map(({ alternativeText, fieldName, fieldValue }) => `\n${alternativeText || fieldName}: ${fieldValue}`);
  page.cleanup();
  return mend(text + answers.join("")).trim();
}

/** Why no page gave any text. */
async function findCause(pdf: Pdf, bytes: Buffer): Promise<Problem> {
  const source = bytes.toString("latin1");
  if (/\/Subtype\s*\/Image/.test(source)) return "scanned";
  const { OPS } = await getResolvedPDFJS();
  const steps: number[][] = [];
  for (let number = 1; number <= Math.min(pdf.numPages, PAGES_LOOKED_AT); number++)
    steps.push((await (await pdf.getPage(number)).getOperatorList()).fnArray);
  const pictures = Object.entries(OPS).flatMap(([name, step]) => (/^paint.*Image/.test(name) ? [step] : []));
  const isDrawn = (page: number[]) =>
    page.some((step) => pictures.includes(step)) ||
    page.filter((step) => step === OPS.constructPath).length > MOST_BLANK_SHAPES;
  if (steps.some(isDrawn)) return "scanned";
  // PDF.js passes over a stream that it cannot unpack, which leaves a page that has contents and draws nothing.
  const hasContents =
    source.includes("/Contents") && source.includes("/FlateDecode") && !PACKED_NOTHING.test(source);
  return hasContents && steps.flat().length === 0 ? "damaged" : "empty";
}

export async function readPdf(bytes: Buffer): Promise<Reading> {
  const options = { cMapUrl: CHARACTER_MAPS, cMapPacked: true, verbosity: 0 };
  const pdf = await getDocumentProxy(new Uint8Array(bytes), options).catch((error: Error) => {
    throw new Unreadable(error.name === "PasswordException" ? "password" : "damaged");
  });
  try {
    const outline = new Outline();
    let isBroken = pdf.numPages === 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const text = await readPage(pdf, number).catch(() => void (isBroken = true));
      if (!text) continue;
      outline.startPart(`page:${number}`);
      outline.paragraph(text);
    }
    if (outline.sections.some(({ text }) => text)) return outline;
    throw new Unreadable(isBroken ? "damaged" : await findCause(pdf, bytes));
  } finally {
    await pdf.loadingTask.destroy();
  }
}
