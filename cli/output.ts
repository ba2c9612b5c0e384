import { randomUUID } from "node:crypto";
import { writeSync } from "node:fs";
import { type ErrorBody, toErrorBody } from "@/lib/platform/errors";
import { explain } from "@/lib/platform/failures";
import { toLocale } from "@/lib/platform/i18n";
import { failure, success } from "@/lib/tools/results";

const WAITING_EXIT_CODE = 3;

// Read from the raw arguments, because a usage error must be JSON too, and then nothing has been parsed.
const wantsJson = /(^| )--output[ =]json( |$)/.test(process.argv.slice(2).join(" "));

export function printSuccess(data: unknown, text: string): void {
  console.log(wantsJson ? JSON.stringify(success(data)) : text);
}

/** Progress, which JSON output leaves out. A file's name must not be able to steer the terminal. */
export function printLine(text: string): void {
  if (!wantsJson) console.log(text.replace(/\p{Cc}/gu, "?"));
}

/** For a command that can fail in part, and so has data beside its error. Sets the exit code. */
export function printResult(
  result: { ok: boolean; data: unknown; error: ErrorBody | null },
  text: string,
): void {
  console.log(wantsJson ? JSON.stringify(result) : text);
  if (result.error) process.exitCode = result.error.code === "APPROVAL_REQUIRED" ? WAITING_EXIT_CODE : 1;
}

/** Written synchronously, since the process exits next. */
export function printFailure(thrown: unknown, { wasPrinted = false } = {}): void {
  const error = explain(thrown);
  const body = toErrorBody(error, toLocale(process.env.LANG), randomUUID());
  if (wantsJson) writeSync(1, `${JSON.stringify(failure(body))}\n`);
  else if (!wasPrinted) writeSync(2, `${body.message}\n`);
  // The log may not be open yet, and whoever is at this terminal may read it anyway.
  if (error.cause) writeSync(2, `${String(error.cause)}\n`);
}
