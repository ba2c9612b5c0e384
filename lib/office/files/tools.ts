import type { Tool } from "@/lib/tools/define";
import { listFiles } from "./list-files";
import { readFile } from "./read-file";
import { searchDocuments } from "./search-documents";
import { storeUpload } from "./store-upload";

export const fileTools: Tool[] = [searchDocuments, readFile, listFiles, storeUpload];
