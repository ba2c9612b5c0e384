// Uploads real files and looks for the phrases that each should hold: npm run bench -- documents FOLDER
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { FileInfo } from "@/lib/office/files/file";
import type { FileText } from "@/lib/office/files/read-file";
import type { Client } from "../tests/support/client";
import { Office } from "../tests/support/office";
import { printTable } from "./measure";

/** A line of the folder's expected.jsonl. */
interface Expected {
  file: string;
  contains?: string[];
  refuse?: string;
}

export function readLines<Line>(path: string): Line[] {
  const lines = readFileSync(path, "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line) as Line);
}

const squeezed = (text: string) => text.replace(/\s/g, "");

async function wholeText(client: Client, path: string): Promise<string> {
  let text = "";
  for (let offset: number | null = 0; offset !== null;) {
    const page: FileText = (await client.tool<FileText>("read_file", { path, offset })).data;
    text += page.text;
    offset = page.next_offset;
  }
  return text;
}

export async function benchDocuments(folder = process.argv[3]): Promise<void> {
  if (!folder) return console.log("\nFor real files, name their folder: npm run bench -- documents FOLDER");
  const office = new Office();
  try {
    const client = await office.addUser("Ada Park");
    await office.start();
    const rows: [string, number, string][] = [];
    for (const { file, contains = [], refuse } of readLines<Expected>(join(folder, "expected.jsonl"))) {
      const started = performance.now();
      const bytes = readFileSync(join(folder, file));
      const { data, error } = await client.request<FileInfo>(
        "PUT",
        `/files/${encodeURIComponent(file)}`,
        bytes,
      );
      const ms = performance.now() - started;
      const problem = error?.message ?? data.problem;
      const text = problem ? "" : squeezed(await wholeText(client, file));
      const missing = contains.filter((phrase) => !text.includes(squeezed(phrase)));
      const isRight = refuse ? problem?.includes(refuse) : !problem && missing.length === 0;
      rows.push([file, ms, isRight ? "right" : (problem ?? `read, without: ${missing.join(", ")}`)]);
    }
    printTable(["File", "Upload (ms)", "Result"], rows);
    console.log(`\n${rows.filter((row) => row[2] === "right").length} of ${rows.length} right`);
  } finally {
    await office.close();
  }
}
