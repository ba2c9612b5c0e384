import type { Tool } from "@/lib/tools/define";
import { createFolder } from "./create-folder";
import { deleteFile } from "./delete-file";
import { deleteForGood } from "./delete-for-good";
import { emptyTrash } from "./empty-trash";
import { listFiles } from "./list-files";
import { listFolder } from "./list-folder";
import { listTrash } from "./list-trash";
import { moveFile } from "./move-file";
import { readFile } from "./read-file";
import { restoreFile } from "./restore-file";
import { searchDocuments } from "./search-documents";
import { setFileType } from "./set-file-type";
import { storeUpload } from "./store-upload";
import { writeFile } from "./write-file";

export const fileTools: Tool[] = [
  searchDocuments,
  readFile,
  listFiles,
  writeFile,
  moveFile,
  deleteFile,
  ...[storeUpload, listFolder, createFolder, setFileType],
  ...[listTrash, restoreFile, deleteForGood, emptyTrash],
];
