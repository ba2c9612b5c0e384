import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import type { CalendarImport } from "@/lib/office/calendar/import-calendar";
import type { FileInfo } from "@/lib/office/files/file";
import { MAX_FILE_BYTES, tooLarge } from "@/lib/office/files/limits";
import { extensionOf, isShared, joinPath, nameOf } from "@/lib/office/files/names";
import { cleanFolder } from "@/lib/office/files/paths";
import { AppError, type ErrorBody, invalid } from "@/lib/platform/errors";
import { quote, type Text } from "@/lib/platform/i18n";
import { type Result, success } from "@/lib/tools/results";
import type { Session } from "../desk/session";
import { plainLine } from "../terminal/plain";
import type { Outcome } from "../terminal/terminal";
import { diskTrouble } from "./read-input";
import { type Found, walk } from "./walk";

const STATUSES = {
  added: { en: "added", zh: "已添加" },
  updated: { en: "updated", zh: "已更新" },
  unchanged: { en: "unchanged", zh: "未变化" },
  skipped: { en: "skipped", zh: "已跳过" },
  waiting: { en: "waiting", zh: "待批准" },
  failed: { en: "failed", zh: "未导入" },
} satisfies Record<string, Text>;

interface Imported {
  status: keyof typeof STATUSES;
  path?: string;
  calendar_id?: string;
  /** Why it was skipped, or why a stored file cannot be searched. */
  note?: string | null;
  error?: ErrorBody;
}

interface Job extends Session {
  /** Whether --to names a shared folder. */
  mayShare: boolean;
  /** The source that each path was taken from. */
  taken: Map<string, string>;
}

function refusalOf({ error }: Result): Imported | null {
  return error && { status: error.code === "APPROVAL_REQUIRED" ? "waiting" : "failed", error };
}

async function importCalendar({ desk, terminal }: Job, path: string, bytes: Buffer): Promise<Imported> {
  const result = await desk.importCalendar(nameOf(path), bytes);
  if (!result.ok) return refusalOf(result)!;
  const { calendar_id, name, added, updated, unchanged, problem_count } = result.data as CalendarImport;
  const status = added + updated === 0 ? "unchanged" : updated + unchanged === 0 ? "added" : "updated";
  const note = terminal.t({
    en: `calendar ${quote(name)}: ${added} new, ${updated} updated, ${problem_count} with problems`,
    zh: `日历 ${quote(name)}：新增 ${added} 项，更新 ${updated} 项，${problem_count} 项有问题`,
  });
  return { status, calendar_id, note };
}

async function importFile({ desk }: Job, path: string, bytes: Buffer): Promise<Imported> {
  const held = await desk.compare(path, bytes);
  if (held === "same") return { status: "unchanged", path };
  const result = await desk.upload(path, bytes);
  if (!result.ok) return refusalOf(result)!;
  return { status: held === "absent" ? "added" : "updated", path, note: (result.data as FileInfo).problem };
}

async function importOne(job: Job, found: Found): Promise<Imported> {
  if (found.kind === "skipped") return { status: "skipped", note: job.terminal.t(found.reason) };
  if (found.kind === "failed") throw found.error;
  const { source, size } = found;
  const path = found.path.normalize();
  if (size > MAX_FILE_BYTES) throw new AppError("LIMIT_EXCEEDED", tooLarge(size));
  if (extensionOf(path) === "ics") return importCalendar(job, path, await readFile(source));

  if (isShared(path.replaceAll("\\", "/")) && !job.mayShare) {
    throw invalid("path", {
      en: 'It would land under team/, which everyone sees. To share it, name what is in the folder and add "--to team"; to keep it private, add --to with another folder.',
      zh: '它会被放到所有人可见的 team/ 下。如需共享，请指定该文件夹中的内容并加上 "--to team"；如不共享，请用 --to 指定其他文件夹。',
    });
  }
  const earlier = job.taken.get(path);
  if (earlier && resolve(earlier) !== resolve(source)) {
    throw new AppError("CONFLICT", {
      en: `${quote(earlier)} has just been imported as ${quote(path)}. Import this one by itself, with --to and another folder.`,
      zh: `${quote(earlier)} 刚刚已导入为 ${quote(path)}。请单独导入此文件，并用 --to 指定其他文件夹。`,
    });
  }
  job.taken.set(path, source);
  return importFile(job, path, await readFile(source));
}

/** One that fails stops nothing. The result's error then names it, and `data` still lists every file. */
export async function importPaths(
  session: Session,
  sources: string[],
  { to = "" }: { to?: string },
): Promise<Outcome> {
  const { desk, terminal } = session;
  const folder = cleanFolder(to, "to");
  // A wrong address or token is said once, not for each file.
  await desk.actions({ limit: "1" });
  const job = { ...session, mayShare: isShared(folder), taken: new Map<string, string>() };
  const files: (Imported & { source: string })[] = [];
  for (const given of sources) {
    // "." stands for what is in the folder, as it does for cp.
    const name = basename(given) === "." ? "" : basename(resolve(given));
    for await (const found of walk(given, name ? joinPath(folder, name) : folder)) {
      const file = await terminal
        .during(`${found.source}…`, importOne(job, found))
        .catch((thrown: unknown): Imported => ({
          status: "failed",
          error: desk.report(diskTrouble(thrown)),
        }));
      files.push({ source: found.source, ...file });
      if (file.status === "unchanged") continue;
      const detail = file.error?.message ?? file.note;
      const line = plainLine(
        `${terminal.t(STATUSES[file.status]).padEnd(terminal.locale === "en" ? 8 : 4)}${file.path ?? found.source}${detail ? `  (${detail})` : ""}`,
      );
      if (terminal.wantsJson) terminal.note(line);
      else terminal.print(line);
    }
  }

  const having = (status: string) => files.filter((file) => file.status === status);
  const counts = Object.entries(STATUSES).map(([status, word]) => ({
    status,
    word,
    count: having(status).length,
  }));
  const summary = counts
    .flatMap(({ word, count }) => (count ? `${count} ${terminal.t(word)}` : []))
    .join(", ");
  const data = { ...Object.fromEntries(counts.map(({ status, count }) => [status, count])), files };
  const unfinished = [...having("failed"), ...having("waiting")];
  const message = unfinished.map(({ source, error }) => `${source}: ${error!.message}`).join("\n");
  const error = unfinished[0]?.error;
  return {
    result: error ? { ok: false, data, error: { ...error, message } } : success(data),
    text: summary || terminal.t({ en: "No files found", zh: "没有找到文件" }),
    remark: "",
  };
}
