// A stored report in a form that people can open.
import { buffer } from "node:stream/consumers";
import type { Tx } from "@/lib/platform/db/client";
import { nameOf } from "../files/names";
import { type Opened, piecesOf } from "../files/open-file";
import { Unreadable } from "../files/reading/problems";
import { runJob } from "../files/reading/run-job";
import type { Format } from "./render/job";
import { MOST } from "./report";

export function nameAs(path: string, format: Format): string {
  return nameOf(path).replace(/report$/i, format);
}

export async function convertReport(
  db: Tx,
  { content }: Opened,
  format: Format,
  signal?: AbortSignal,
): Promise<Buffer> {
  if (content.size > MOST.bytes) throw new Unreadable("damaged");
  return runJob("report", await buffer(piecesOf(db, content.id)), format, { signal });
}
