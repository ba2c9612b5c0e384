import { inspect } from "node:util";
import { AppError, type ErrorBody, isAppError, toErrorBody } from "./errors";
import type { Locale } from "./i18n";
import type { Logger } from "./log";

const LOCKED = /SQLITE_BUSY|database is locked|SocketTimeout/;
const DISK_FULL = /SQLITE_(FULL|IOERR)|ENOSPC|disk is full|disk I\/O error/;

/** Prisma wraps a driver's error in several ways, so this reads it whole. */
function detailOf(cause: unknown): string {
  return inspect(cause, { depth: 5 });
}

export function isLocked(cause: unknown): boolean {
  return !isAppError(cause) && LOCKED.test(detailOf(cause));
}

/** The database is locked or its disk is full, which says nothing about the work that was tried. */
export function isStorageTrouble(cause: unknown): boolean {
  return !isAppError(cause) && [LOCKED, DISK_FULL].some((sign) => sign.test(detailOf(cause)));
}

/** Turns anything thrown into words for a person. */
export function explain(cause: unknown): AppError {
  if (isAppError(cause)) return cause;
  const detail = detailOf(cause);
  if (LOCKED.test(detail)) {
    const text = {
      en: "Another program is holding the database locked, so nothing was saved. Try again in a moment.",
      zh: "数据库被其他程序锁定，本次内容未保存。请稍后重试。",
    };
    return new AppError("INTERNAL_ERROR", text, { retryable: true, cause });
  }
  if (DISK_FULL.test(detail)) {
    const text = {
      en: "The server's disk is full or cannot be written, so nothing was saved. Free some space, then try again.",
      zh: "服务器磁盘已满或无法写入，本次内容未保存。请释放空间后重试。",
    };
    return new AppError("INTERNAL_ERROR", text, { retryable: true, cause });
  }
  const text = {
    en: "Something went wrong inside Deskhand. Try again; if it repeats, the server's log has the details.",
    zh: "Deskhand 内部出错。请重试；如果仍然出错，可在服务器日志中查看详情。",
  };
  return new AppError("INTERNAL_ERROR", text, { cause });
}

/** Gives the caller the plain words and the log the technical detail, under one request id. */
export function report(log: Logger, thrown: unknown, locale: Locale, requestId: string): ErrorBody {
  const error = explain(thrown);
  if (error.cause) {
    const level = error.code === "INTERNAL_ERROR" ? "error" : "warn";
    log[level]({ request_id: requestId, code: error.code, err: error.cause }, error.message);
  }
  return toErrorBody(error, locale, requestId);
}
