// Which reader a file gets. Its first bytes decide where they can, since names are often wrong.
import { isUtf8 } from "node:buffer";
import { decodeText } from "@/lib/platform/decode-text";
import type { Locale } from "@/lib/platform/i18n";
import { readDocx } from "./docx";
import { readEml } from "./eml";
import { decodeAsDeclared, readHtml } from "./html";
import { mainPart, openPackage } from "./office-package";
import { readOpenDocument } from "./open-document";
import type { Reading } from "./outline";
import { readPlain } from "./plain-text";
import { readPptx } from "./pptx";
import { Unreadable } from "./problems";
import { signatureOf } from "./signature";
import { TEXT_FORMATS } from "./text-formats";
import { readXlsx } from "./xlsx";

const PACKAGE_NAME = /^((doc|xls|ppt)[xm]|od[tsp])$/;
const IMAGE_NAME = /^(png|jpe?g|gif|webp|bmp|tiff?|heic|heif|avif|ico|svg)$/;
const HTML_START = /^\s*<(!doctype html|html|table)/i;

/** By the folder of the main part. */
const OFFICE_FORMATS = new Map([
  ["word", readDocx],
  ["xl", readXlsx],
  ["ppt", readPptx],
]);

async function readPackage(bytes: Buffer, extension: string): Promise<Reading> {
  const zip = await openPackage(bytes);
  if (zip.has("content.xml") && zip.has("META-INF/manifest.xml")) return readOpenDocument(zip);
  // LibreOffice's form of an encrypted file.
  if (zip.has("encrypted-package")) throw new Unreadable("password");
  const main = await mainPart(zip);
  const read = main?.endsWith(".xml") && OFFICE_FORMATS.get(main.split("/")[0]!);
  if (main && read) return read(zip, main);
  throw new Unreadable(PACKAGE_NAME.test(extension) ? "damaged" : "unsupported");
}

async function readAsText(bytes: Buffer, extension: string, locale: Locale): Promise<Reading> {
  if (extension === "eml") return readEml(bytes, locale);
  // Many systems export a web page, or text with tabs, under the name of an old Office file.
  const isOldName = /^(doc|xls|ppt)$/.test(extension);
  const isPage =
    /^x?html?$/.test(extension) || (isOldName && HTML_START.test(bytes.toString("utf8", 0, 200)));
  const read = isPage ? readHtml : TEXT_FORMATS.get(extension);
  // Under a name that promises no text, only UTF-8 is sure enough to be some.
  const mayBeText = read || extension === "xls" || isUtf8(bytes);
  const text = mayBeText
    ? ((isPage ? decodeAsDeclared(bytes) : undefined) ?? decodeText(bytes, locale))
    : null;
  if (text !== null) return (read ?? readPlain)(text);
  throw new Unreadable(extension && (read || isOldName) ? "damaged" : "unsupported");
}

/** Throws Unreadable, with the cause, for a file that has no text to give. */
export async function readAnyFormat(bytes: Buffer, extension: string, locale: Locale): Promise<Reading> {
  if (extension === "report") return (await import("../../reports/report-text")).readReport(bytes);
  const signature = signatureOf(bytes);
  if (signature === "image") throw new Unreadable("image");
  // An archive is not unpacked, so its size does not matter.
  if (signature === "rtf" || extension === "zip") throw new Unreadable("unsupported");
  if (signature === "zip" || signature === "compound") return readPackage(bytes, extension);
  // PDF.js takes longer to load than all the rest.
  if (signature === "pdf" || extension === "pdf") return (await import("./pdf")).readPdf(bytes);
  if (IMAGE_NAME.test(extension)) throw new Unreadable("image");
  if (PACKAGE_NAME.test(extension)) throw new Unreadable("damaged");
  return readAsText(bytes, extension, locale);
}
