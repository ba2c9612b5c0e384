import { officePage, read } from "@/app/_pages/office-page";
import { titled } from "@/app/_pages/session";
import { FilesPage } from "@/components/files/files-page";
import type { FileList } from "@/lib/office/files/list-files";

export const generateMetadata = titled("files");

export default officePage(async (caller, { cursor }) => (
  <FilesPage list={await read<FileList>(caller, "list_files", { cursor, limit: 100 })} />
));
