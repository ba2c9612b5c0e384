import { isAppError } from "@/lib/platform/errors";
import type { Text } from "@/lib/platform/i18n";

/** For a write to another system that may have happened. What that system said comes last, so it cannot pass for our words. */
export function doubtAbout(cause: unknown): Text {
  // The words for a timeout or a lost connection are a read's: "nothing changed, try again".
  const said = isAppError(cause) && cause.refused ? cause.text : undefined;
  return {
    en: `It may have been done in whole, in part or not at all. Check there before you run it again. ${said?.en ?? "No complete answer came within its limits."}`,
    zh: `此操作可能已全部或部分生效，也可能未生效。再次运行前请先到对方系统核实。${said?.zh ?? "未在限定范围内收到完整的答复。"}`,
  };
}
