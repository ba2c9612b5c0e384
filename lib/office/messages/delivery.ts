import { AppError } from "@/lib/platform/errors";
import type { Text } from "@/lib/platform/i18n";

export interface Delivery {
  accepted: string[];
  rejected: string[];
}

/** For a send that never left: the other side has not seen it. */
export function notSent(reason: Text, cause?: unknown): AppError {
  const text = { en: `Not sent: ${reason.en}`, zh: `未发送：${reason.zh}` };
  return new AppError("EXTERNAL_SERVICE_ERROR", text, { cause });
}

/** For a send that the other side saw and turned down. Nobody got it. */
export function refused(reason: Text, cause?: unknown): AppError {
  const text = { en: `Nobody got it: ${reason.en}`, zh: `无人收到：${reason.zh}` };
  return new AppError("EXTERNAL_SERVICE_ERROR", text, { cause, refused: true });
}
