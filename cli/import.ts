import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import type { CalendarImport } from "@/lib/office/calendar/import-calendar";
import type { FileInfo } from "@/lib/office/files/file";
import { MAX_FILE_BYTES, tooLarge } from "@/lib/office/files/limits";
import { extensionOf, isShared, joinPath, nameOf } from "@/lib/office/files/names";
import { cleanFolder } from "@/lib/office/files/paths";
import type { Caller } from "@/lib/platform/auth/user";
import { AppError, type ErrorBody, invalid } from "@/lib/platform/errors";
import { report } from "@/lib/platform/failures";
import { quote } from "@/lib/platform/i18n";
import type { Runtime } from "@/lib/runtime";
import { type Result, success } from "@/lib/tools/results";
import { printLine, printResult } from "./output";
import { type Found, walk } from "./walk";
import { withRuntime } from "./with-runtime";

const STATUSES = ["added", "updated", "unchanged", "skipped", "waiting", "failed"] as const;

interface Outcome {
  status: (typeof STATUSES)[number];
  path?: string;
  calendar_id?: string;
  /** Why it was skipped, or why a stored file cannot be searched. */
  note?: string | null;
  error?: ErrorBody;
}

interface Job {
  runtime: Runtime;
  caller: Caller;
  /** Whether --to names a shared folder. */
  mayShare: boolean;
  /** The source that each path was taken from. */
  taken: Map<string, string>;
}

const DISK_TROUBLE: Record<string, AppError["text"]> = {
  ENOENT: {
    en: "There is no such file or folder. Check the path.",
    zh: "找不到此文件或文件夹，请检查路径。",
  },
  EACCES: {
    en: "You are not allowed to read it. Check its permissions.",
    zh: "没有读取权限，请检查权限设置。",
  },
};

function refusalOf({ error }: Result): Outcome | null {
  return error && { status: error.code === "APPROVAL_REQUIRED" ? "waiting" : "failed", error };
}

async function importCalendar({ runtime, caller }: Job, path: string, bytes: Buffer): Promise<Outcome> {
  const result = await runtime.calendarFiles.import(caller, bytes, nameOf(path));
  if (!result.ok) return refusalOf(result)!;
  const { calendar_id, name, added, updated, unchanged, problem_count } = result.data as CalendarImport;
  const status = added + updated === 0 ? "unchanged" : updated + unchanged === 0 ? "added" : "updated";
  const note = `calendar ${quote(name)}: ${added} new, ${updated} updated, ${problem_count} with problems`;
  return { status, calendar_id, note };
}

async function importFile({ runtime, caller }: Job, path: string, bytes: Buffer): Promise<Outcome> {
  const held = await runtime.files.compare(caller.user, path, bytes);
  if (held === "same") return { status: "unchanged", path };
  const result = await runtime.uploadFile(caller, path, bytes);
  if (!result.ok) return refusalOf(result)!;
  return { status: held === "absent" ? "added" : "updated", path, note: (result.data as FileInfo).problem };
}

async function importOne(job: Job, found: Found): Promise<Outcome> {
  if (found.kind === "skipped") return { status: "skipped", note: found.reason };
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

function failed(thrown: unknown, { runtime, caller }: Job): Outcome {
  const text = DISK_TROUBLE[(thrown as NodeJS.ErrnoException).code ?? ""];
  const error = text ? new AppError("RESOURCE_NOT_FOUND", text) : thrown;
  return {
    status: "failed",
    error: report(runtime.platform.log, error, caller.user.locale, caller.requestId),
  };
}

/** One that fails stops nothing. The result's error then names it, and `data` still lists every file. */
export function importPaths(
  sources: string[],
  { user, to = "" }: { user?: string; to?: string },
): Promise<void> {
  return withRuntime(async (runtime) => {
    const folder = cleanFolder(to, "to");
    const caller: Caller = {
      ...{ user: await runtime.accounts.find(user), surface: "cli" },
      ...{ requestId: randomUUID(), canApprove: false },
    };
    const job = { runtime, caller, mayShare: isShared(folder), taken: new Map<string, string>() };
    const files: (Outcome & { source: string })[] = [];
    for (const given of sources) {
      // "." stands for what is in the folder, as it does for cp.
      const name = basename(given) === "." ? "" : basename(resolve(given));
      for await (const found of walk(given, name ? joinPath(folder, name) : folder)) {
        const outcome = await importOne(job, found).catch((thrown: unknown) => failed(thrown, job));
        files.push({ source: found.source, ...outcome });
        const detail = outcome.error?.message ?? outcome.note;
        if (outcome.status !== "unchanged")
          printLine(
            `${outcome.status.padEnd(8)}${outcome.path ?? found.source}${detail ? `  (${detail})` : ""}`,
          );
      }
    }

    const having = (status: Outcome["status"]) => files.filter((file) => file.status === status);
    const counts = STATUSES.map((status) => [status, having(status).length] as const);
    const summary = counts.flatMap(([status, count]) => (count ? `${count} ${status}` : [])).join(", ");
    const data = { ...Object.fromEntries(counts), files };
    const unfinished = [...having("failed"), ...having("waiting")];
    const message = unfinished.map(({ source, error }) => `${source}: ${error!.message}`).join("\n");
    const error = unfinished[0]?.error;
    printResult(
      error ? { ok: false, data, error: { ...error, message } } : success(data),
      summary || "No files found",
    );
  });
}
