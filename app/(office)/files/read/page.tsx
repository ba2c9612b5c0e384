import { officePage, read } from "@/app/_pages/office-page";
import { titled } from "@/app/_pages/session";
import { Reader } from "@/components/files/reader";
import type { FileText } from "@/lib/office/files/read-file";

export const generateMetadata = titled("files");

export default officePage(async (caller, { path, offset }) => (
  <Reader file={await read<FileText>(caller, "read_file", { path, offset })} />
));
