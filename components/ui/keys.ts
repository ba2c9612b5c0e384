import type { KeyboardEvent } from "react";

/** Safari reports the Enter that confirms a Chinese candidate with `isComposing` false, but with this key code. */
const IME_KEY_CODE = 229;

export function isComposing({ nativeEvent }: KeyboardEvent): boolean {
  return nativeEvent.isComposing || nativeEvent.keyCode === IME_KEY_CODE;
}

export function isSendKey(event: KeyboardEvent): boolean {
  return event.key === "Enter" && !event.shiftKey && !isComposing(event);
}
