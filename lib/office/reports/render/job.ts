// Runs in the worker, since some Markdown takes far longer to parse than its length suggests.
import { parseReport } from "../report";
import { toFragment, toPage } from "./html";

export type Format = "fragment" | "html" | "docx";

export async function renderReport(bytes: Buffer, format: Format): Promise<Buffer> {
  const report = parseReport(bytes);
  if (format === "docx") return (await import("./docx")).toDocx(report);
  return Buffer.from(format === "html" ? toPage(report) : toFragment(report));
}
