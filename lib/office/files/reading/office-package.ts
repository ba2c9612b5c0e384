// What DOCX, XLSX and PPTX share: a zip whose parts point to each other.
import { posix } from "node:path";
import { type Problem, Unreadable } from "./problems";
import { signatureOf } from "./signature";
import { readXml } from "./xml";
import { openZip, type Zip } from "./zip";

export interface Link {
  id: string;
  /** The last word of its type, such as "styles". */
  kind: string;
  part: string;
}

/** Office's old container holds the old formats, and also a new one that has been encrypted. */
function compoundProblem(bytes: Buffer): Problem {
  // Asked to search in UTF-16 itself, Node 20 can loop for ever on a buffer that starts at an odd address.
  const holds = (stream: string) => bytes.includes(Buffer.from(stream, "utf16le"));
  if (holds("EncryptedPackage")) return "password";
  if (["WordDocument", "Workbook", "Book\0", "PowerPoint Document"].some(holds)) return "oldFormat";
  return holds("Root Entry") ? "unsupported" : "damaged";
}

export async function openPackage(bytes: Buffer): Promise<Zip> {
  if (signatureOf(bytes) === "compound") throw new Unreadable(compoundProblem(bytes));
  return openZip(bytes);
}

/** The parts that a part points to. The package's own are those of "". */
export async function linksOf(zip: Zip, part: string): Promise<Link[]> {
  const { dir, base } = posix.parse(part);
  const list = posix.join(dir, "_rels", `${base}.rels`);
  const links: Link[] = [];
  if (!zip.has(list)) return links;
  await readXml(zip, list, {
    open(_, { Id: id, Type: type, Target: target, TargetMode: mode }) {
      if (!id || !type || !target || mode === "External") return;
      const path = posix.resolve("/", dir, target.replaceAll("\\", "/"));
      links.push({ id, kind: posix.basename(type), part: path.slice(1) });
    },
  });
  return links;
}

export function partOfKind(links: Link[], kind: string): string | undefined {
  return links.find((link) => link.kind === kind)?.part;
}

/** Such as word/document.xml. */
export async function mainPart(zip: Zip): Promise<string | undefined> {
  return partOfKind(await linksOf(zip, ""), "officeDocument");
}
