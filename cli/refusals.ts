import { randomUUID } from "node:crypto";
import { AppError, type ErrorBody, toErrorBody } from "@/lib/platform/errors";
import { explain } from "@/lib/platform/failures";
import type { Locale, Text } from "@/lib/platform/i18n";

/** An error that is already in the user's words, such as a server's. */
export class Refusal extends Error {
  constructor(readonly body: ErrorBody) {
    super(body.message);
  }
}

/** The command itself is wrong, so nothing was tried. */
export class UsageError extends AppError {
  constructor(text: Text, field?: string) {
    super("VALIDATION_ERROR", text, { field });
  }
}

export function errorBody(thrown: unknown, locale: Locale): ErrorBody {
  return thrown instanceof Refusal ? thrown.body : toErrorBody(explain(thrown), locale, randomUUID());
}
